#!lua flags=allow-oom
-- Deletes entries, whether pending or parked.
-- KEYS: pending, parked, since, bodies, then each entry's group
-- ARGV: each entry's member, then each entry's id
-- Returns the positions of those that were gone already.

local pending, parked, since, bodies = unpack(KEYS, 1, 4)
local count = #KEYS - 4

redis.call('SREM', pending, unpack(ARGV, 1, count))
redis.call('SREM', parked, unpack(ARGV, 1, count))
redis.call('HDEL', bodies, unpack(ARGV, 1, count))
local gone = {}
for index = 1, count do
  if redis.call('HDEL', KEYS[4 + index], ARGV[count + index]) == 0 then
    gone[#gone + 1] = index
  end
end
if redis.call('EXISTS', pending) == 0 then
  redis.call('HDEL', since, 'pending')
end
return gone
