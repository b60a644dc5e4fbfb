-- Include: the work queue's keys, and the commands that gather changes to them. Every script takes
-- KEYS: the queue's prefix    ARGV: its settings as JSON, the script's own request as JSON
-- Lanes are numbered from 1.

local prefix, settingsText, settings, laneCount, request

local jobsKey -- hash: id to record, while waiting, running or retrying
local waitingKey -- sorted set: id by lane, then arrival
local leasesKey -- sorted set: running id by the end of its lease
local spendersKey -- sorted set: running ids that wait for a budget slot
local placesKeys -- sets, by place: clients that hold it
local stateKey -- hash: paused, arrivals, outcomesSinceUs, and whose turn it is
local deadKey -- hash: id to dead letter
local deadOrderKey -- sorted set: dead id by time
local outcomesKey -- hash: id to '<µs> <outcome>'
local olderOutcomesKey -- the same, from before that one filled up or grew old
local retryKeys -- a delay queue
local laneKeys -- lists, by lane: what idle workers block on

local saved, deleted, enqueued, leased, unleased, outcomes, placesFreed, placesEntered, laneLists
local everyGathered

local LANE_SPAN = 1e14
local firstScores, lastScores, zeros -- by lane

local function zeroByLane()
  return { unpack(zeros) }
end

local function laneScore(lane, arrival)
  return string.format('%d', lane * LANE_SPAN + arrival)
end

local function countInLane(key, lane)
  return redis.call('ZCOUNT', key, firstScores[lane], lastScores[lane])
end

local function firstInLane(key, lane, count)
  local from, to = firstScores[lane], lastScores[lane]
  return redis.call('ZRANGE', key, from, to, 'BYSCORE', 'LIMIT', '0', digits(count))
end

-- Nil until a call first asks for it, and in a queue that has none.
local queueBudget
local function openBudget()
  queueBudget = queueBudget or settings.budgetKey and loadBudget(settings.budgetKey, settings.perSecond)
  return queueBudget
end

local function gatherAcrossCalls(command, key)
  everyGathered[#everyGathered + 1] = gather(command, key)
  return everyGathered[#everyGathered]
end

local function openQueue(newPrefix, newSettingsText)
  -- Nothing counts as open until all of this has run.
  prefix, settings = nil, cjson.decode(newSettingsText)
  laneCount, everyGathered = #settings.lanes, {}

  jobsKey, waitingKey = newPrefix .. ':jobs', newPrefix .. ':waiting'
  leasesKey, spendersKey = newPrefix .. ':leases', newPrefix .. ':spenders'
  stateKey, retryKeys = newPrefix .. ':state', delayKeys(newPrefix .. ':retry')
  deadKey, deadOrderKey = newPrefix .. ':dead', newPrefix .. ':dead-order'
  outcomesKey, olderOutcomesKey = newPrefix .. ':outcomes', newPrefix .. ':older-outcomes'

  saved, deleted = gatherAcrossCalls('HSET', jobsKey), gatherAcrossCalls('HDEL', jobsKey)
  leased, unleased = gatherAcrossCalls('ZADD', leasesKey), gatherAcrossCalls('ZREM', leasesKey)
  enqueued, outcomes = gatherAcrossCalls('ZADD', waitingKey), gatherAcrossCalls('HSET', outcomesKey)

  placesKeys, placesFreed, placesEntered = {}, {}, {}
  for place = 1, 2 do
    placesKeys[place] = newPrefix .. ':places:' .. place
    placesFreed[place] = gatherAcrossCalls('SREM', placesKeys[place])
    placesEntered[place] = gatherAcrossCalls('SADD', placesKeys[place])
  end

  laneKeys, laneLists, firstScores, lastScores, zeros = {}, {}, {}, {}, {}
  for lane, name in ipairs(settings.lanes) do
    laneKeys[lane] = newPrefix .. ':lane:' .. name
    laneLists[lane] = gatherAcrossCalls('LPUSH', laneKeys[lane])
    firstScores[lane], lastScores[lane] = laneScore(lane, 0), laneScore(lane + 1, -1)
    zeros[lane] = 0
  end
  prefix, settingsText = newPrefix, newSettingsText
end

-- Each call:
if KEYS[1] ~= prefix or ARGV[1] ~= settingsText then
  openQueue(KEYS[1], ARGV[1])
end
-- The last call may have failed before it sent what it had gathered.
for index = 1, #everyGathered do
  everyGathered[index][0] = 2
end
request, queueBudget = cjson.decode(ARGV[2]), nil
