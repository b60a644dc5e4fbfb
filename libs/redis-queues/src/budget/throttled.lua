#!lua flags=allow-oom
-- Pauses the budget and cuts its pace. Reports during the pause are of calls made before it.
-- KEYS: the budget    ARGV: perSecond, pauseMs

local perSecond = tonumber(ARGV[1])
local budget = loadBudget(KEYS[1], perSecond)

if nowUs >= budget.pausedUntilUs then
  -- A throttle soon after the last one means that the real limit is still far below.
  local soon = nowUs - budget.pausedUntilUs < 5e6 + 5 * budget.gapUs
  local floor = math.min(perSecond / 4, 0.5)
  redis.call('HSET', budget.key, 'cutTo', math.max(floor, budget.pace * (soon and 0.6 or 0.85)))
  redis.call('HINCRBY', budget.key, 'throttles', 1)
end
local pausedUntilUs = math.max(budget.pausedUntilUs, nowUs + ARGV[2] * 1000)
redis.call('HSET', budget.key, 'pausedUntilUs', digits(pausedUntilUs))
