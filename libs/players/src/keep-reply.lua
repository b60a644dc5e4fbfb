-- Keeps a reply in a games Hash, unless the Hash has changed since the reply was worked out from it.
--
-- KEYS[1]  the games Hash
-- ARGV     the name of a version field, its value as read, then the fields and values to set
-- Returns  nothing
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call('HSET', KEYS[1], unpack(ARGV, 3))
end
