#!lua flags=allow-oom
-- Pops entries and parks them until they are acknowledged. Parked ones are returned first.
-- KEYS: pending, parked, since    ARGV: the most to return; 1 to add new ones to parked ones

local pending, parked, since = unpack(KEYS)

local taken = redis.call('SRANDMEMBER', parked, ARGV[1])
if #taken > 0 and ARGV[2] ~= '1' then
  return taken
end

local members = redis.call('SPOP', pending, ARGV[1] - #taken)
for first = 1, #members, 1000 do
  redis.call('SADD', parked, unpack(members, first, math.min(first + 999, #members)))
end
if #members > 0 then
  redis.call(#taken > 0 and 'HSETNX' or 'HSET', since, 'parked',
    redis.call('HGET', since, 'pending') or digits(nowUs))
  if redis.call('EXISTS', pending) == 0 then
    redis.call('HDEL', since, 'pending')
  end
end
for _, member in ipairs(members) do
  taken[#taken + 1] = member
end
return taken
