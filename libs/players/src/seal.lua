-- Ends a fill: makes the games Hash whole, unless a write, a clear or another fill has removed
-- the nonce since the fill began reading.
--
-- KEYS[1]  the games Hash
-- ARGV     the nonce, the TTL in seconds, then the Hash's fields and values
-- Returns  1 if the Hash was filled, else 0
local nonce, ttl = ARGV[1], ARGV[2]

if redis.call('HEXISTS', KEYS[1], nonce) == 0 then
  return 0
end
if redis.call('HEXISTS', KEYS[1], 'epoch') == 1 then
  redis.call('HDEL', KEYS[1], nonce)
  return 0
end
-- HSET first: a Redis that is out of memory refuses a script only at its first write.
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
redis.call('HDEL', KEYS[1], nonce)
redis.call('EXPIRE', KEYS[1], ttl)
return 1
