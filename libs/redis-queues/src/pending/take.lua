#!lua flags=allow-oom
-- Pops entries and parks them until they are acknowledged. Parked ones are returned first.
-- KEYS: pending, parked, since    ARGV: the most to return

local pending, parked, since = unpack(KEYS)

local members = redis.call('SRANDMEMBER', parked, ARGV[1])
if #members > 0 then
  return members
end

members = redis.call('SPOP', pending, ARGV[1])
for first = 1, #members, 1000 do
  redis.call('SADD', parked, unpack(members, first, math.min(first + 999, #members)))
end
if #members > 0 then
  redis.call('HSET', since, 'parked', redis.call('HGET', since, 'pending') or digits(nowUs))
  if redis.call('EXISTS', pending) == 0 then
    redis.call('HDEL', since, 'pending')
  end
end
return members
