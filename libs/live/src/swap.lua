-- Replaces an owner's live state if it is still what the caller read.
--
-- KEYS[1]  the Hash of live states
-- ARGV     the owner, the state as read ('' for none), the new state ('' removes it)
-- Returns  1 if it was replaced, else 0
local owner, before, after = unpack(ARGV)

if (redis.call('HGET', KEYS[1], owner) or '') ~= before then
  return 0
end
if after == '' then
  redis.call('HDEL', KEYS[1], owner)
else
  redis.call('HSET', KEYS[1], owner, after)
end
return 1
