#!lua flags=no-writes
-- KEYS: the queue's prefix
-- Returns the tasks scheduled or running, and the ms that the most overdue one has waited.

local keys = delayKeys(KEYS[1])
local oldestUs = math.min(nowUs, lowestScore(keys.due) or nowUs, lowestScore(keys.leases) or nowUs)
local size = redis.call('ZCARD', keys.due) + redis.call('ZCARD', keys.leases)
return { size, (nowUs - oldestUs) / 1000 }
