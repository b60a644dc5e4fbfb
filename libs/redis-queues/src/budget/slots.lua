-- Include: the rate budget, a row of evenly spaced slots. Its state is one hash.

-- After a throttle the pace doubles in this long, then ever faster: it lingers just above where it
-- was cut to, and still gets over a storm of throttles in minutes.
local function recoveryUs(perSecond)
  return math.max(90, 300 / math.max(1, perSecond)) * 1e6
end

local function loadBudget(key, perSecond)
  local nextUs, slots, pausedUntilUs, cutTo =
    unpack(redis.call('HMGET', key, 'nextUs', 'slots', 'pausedUntilUs', 'cutTo'))
  pausedUntilUs = tonumber(pausedUntilUs) or 0

  local pace = perSecond
  if cutTo then
    local elapsed = math.max(0, nowUs - pausedUntilUs) / recoveryUs(perSecond)
    pace = math.min(perSecond, cutTo * 2 ^ (elapsed * elapsed))
  end

  -- A slow key allows no burst, so each gap has room for jitter and lost time stays lost. A fast
  -- key allows a small one, so a late slot is made up for.
  local slow = pace < 20
  return {
    key = key,
    changed = false,
    pace = pace,
    slots = tonumber(slots) or 0,
    pausedUntilUs = pausedUntilUs,
    nextUs = math.max(tonumber(nextUs) or 0, pausedUntilUs),
    gapUs = 1e6 / pace * (slow and 1.08 or 1.02),
    catchUpUs = slow and 0 or 20000,
    -- How long a due slot is kept for the job whose turn it is.
    graceUs = slow and 50000 or 15000,
    -- How long after it was taken a slot may be used.
    freshMs = slow and 30 or 100,
  }
end

local function takeSlot(budget)
  local earliestUs = nowUs - budget.catchUpUs
  budget.nextUs = (budget.nextUs > earliestUs and budget.nextUs or earliestUs) + budget.gapUs
  budget.slots = budget.slots + 1
  budget.changed = true
  return budget.slots
end

-- Only the latest slot can come back; an earlier one would bunch with those after it.
local function returnSlot(budget, slot)
  if slot == budget.slots then
    budget.nextUs = math.max(budget.nextUs - budget.gapUs, budget.pausedUntilUs)
    budget.slots = slot - 1
    budget.changed = true
  end
end

local function countSpent(key, laneName, calls)
  redis.call('HINCRBY', key, 'spent:' .. laneName, digits(calls))
end

local function saveBudget(budget)
  if budget.changed then
    redis.call('HSET', budget.key, 'nextUs', digits(budget.nextUs), 'slots', digits(budget.slots))
  end
end
