#!lua flags=allow-oom
-- Deletes entries, whether pending or parked.
-- KEYS: pending, parked, since, bodies, then each entry's group
-- ARGV: each entry's member, then each entry's id

local pending, parked, since, bodies = unpack(KEYS, 1, 4)
local count = #KEYS - 4

redis.call('SREM', pending, unpack(ARGV, 1, count))
redis.call('SREM', parked, unpack(ARGV, 1, count))
redis.call('HDEL', bodies, unpack(ARGV, 1, count))
for index = 1, count do
  redis.call('HDEL', KEYS[4 + index], ARGV[count + index])
end
if redis.call('EXISTS', pending) == 0 then
  redis.call('HDEL', since, 'pending')
end
