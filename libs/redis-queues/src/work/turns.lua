-- Include: whose turn it is. The highest lane with demand is served, except that every tenth turn
-- goes to the lower ones in rotation. Within a lane, running jobs go before waiting ones.

local TURNS_BEFORE_SHARE = 9

-- Members of a sorted set scored by lane, counted by lane; and their total. Those of an empty
-- set are shared, and must not be changed.
local function countByLane(key)
  local total = redis.call('ZCARD', key)
  if total == 0 then
    return zeros, 0
  end
  local counts, left = zeroByLane(), total
  for lane = 1, laneCount do
    counts[lane] = left > 0 and countInLane(key, lane) or 0
    left = left - counts[lane]
  end
  return counts, total
end

local function loadTurns()
  local paused, passed, firstLaneRun, lastShared =
    unpack(redis.call('HMGET', stateKey, 'paused', 'passed', 'firstLaneRun', 'lastShared'))
  return {
    paused = paused,
    changed = false,
    passed = tonumber(passed) or 0, -- turns since the lower lanes' last share
    firstLaneRun = tonumber(firstLaneRun) or 0, -- of those, the first lane's latest in a row
    lastShared = tonumber(lastShared) or 0,
  }
end

local function firstWithDemand(demand, from)
  for lane = from, laneCount do
    if demand[lane] > 0 then
      return lane
    end
  end
end

local function laneInTurn(turns, demand)
  local top = firstWithDemand(demand, 1)
  -- A few first-lane jobs are never interrupted; only a steady stream of them has to share.
  if not top or (top == 1 and turns.firstLaneRun or turns.passed) < TURNS_BEFORE_SHARE then
    return top
  end
  return firstWithDemand(demand, math.max(top, turns.lastShared) + 1)
    or firstWithDemand(demand, top + 1)
    or top
end

local function recordTurn(turns, demand, lane)
  local passed, firstLaneRun = 0, 0
  if lane > firstWithDemand(demand, 1) then
    turns.lastShared, turns.changed = lane, true
  elseif firstWithDemand(demand, lane + 1) then
    passed, firstLaneRun = turns.passed + 1, lane == 1 and turns.firstLaneRun + 1 or 0
  end
  turns.changed = turns.changed or passed ~= turns.passed
  turns.passed, turns.firstLaneRun = passed, firstLaneRun
end

local function saveTurns(turns)
  if turns.changed then
    redis.call('HSET', stateKey,
      'passed', turns.passed, 'firstLaneRun', turns.firstLaneRun, 'lastShared', turns.lastShared)
  end
end

-- Waiting jobs in the lanes that the worker serves, by lane.
local function claimable(turns, depths, unserved)
  if turns.paused then
    return zeros
  end
  local counts = { unpack(depths) }
  for index = 1, #unserved do
    counts[unserved[index]] = 0
  end
  return counts
end

local function sumByLane(first, second)
  local sums = zeroByLane()
  for lane = 1, laneCount do
    sums[lane] = first[lane] + second[lane]
  end
  return sums
end
