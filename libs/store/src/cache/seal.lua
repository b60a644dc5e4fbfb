-- Ends a fill: the draft becomes the games Hash, unless a write, a clear or another fill has
-- removed the nonce since the fill began reading, or part of the draft was evicted.
--
-- KEYS[1]  the games Hash
-- KEYS[2]  the draft
-- ARGV     the nonce, the number of fields that the draft should have, the TTL in seconds
-- Returns  1 if the draft was put in place, else 0
local nonce, fields, ttl = unpack(ARGV)
local undisturbed = redis.call('HDEL', KEYS[1], nonce) == 1 and redis.call('HEXISTS', KEYS[1], 'epoch') == 0

if undisturbed and redis.call('HLEN', KEYS[2]) == tonumber(fields) then
  redis.call('RENAME', KEYS[2], KEYS[1])
  redis.call('EXPIRE', KEYS[1], ttl)
  return 1
end
redis.call('UNLINK', KEYS[2])
return 0
