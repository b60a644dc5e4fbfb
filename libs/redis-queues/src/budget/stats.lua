#!lua flags=no-writes
-- KEYS: the budget    ARGV: perSecond
-- Returns JSON { perSecond, pausedForMs, throttles, spent }.

local budget = loadBudget(KEYS[1], tonumber(ARGV[1]))
local fields, spent = redis.call('HGETALL', budget.key), {}
for index = 1, #fields, 2 do
  local lane = string.match(fields[index], '^spent:(.*)')
  if lane then
    spent[lane] = tonumber(fields[index + 1])
  end
end
return cjson.encode({
  perSecond = budget.pace,
  pausedForMs = math.max(0, math.ceil((budget.pausedUntilUs - nowUs) / 1000)),
  throttles = tonumber(redis.call('HGET', budget.key, 'throttles')) or 0,
  spent = spent,
})
