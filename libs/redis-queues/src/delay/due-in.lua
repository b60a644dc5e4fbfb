#!lua flags=no-writes
-- KEYS: the queue's prefix    ARGV: task
-- Returns the ms until its next run: 0 if overdue, or running with none scheduled; nil if unknown.

local keys, task = delayKeys(KEYS[1]), ARGV[1]
local dueUs = redis.call('ZSCORE', keys.due, task) or redis.call('ZSCORE', keys.next, task)
if dueUs then
  return math.max(0, math.ceil((dueUs - nowUs) / 1000))
end
local running = redis.call('HEXISTS', keys.owners, task) == 1
return running and redis.call('SISMEMBER', keys.cancelled, task) == 0 and 0
