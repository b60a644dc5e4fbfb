#!lua flags=allow-oom
-- Takes the lease if it is free or has run out, or renews it for its owner.
-- KEYS: the lease    ARGV: token, holder, leaseMs
-- Returns 0 if the caller now holds it, else the ms that the other holder has left.

local token, expiresUs = unpack(redis.call('HMGET', KEYS[1], 'token', 'expiresUs'))
if token and token ~= ARGV[1] and tonumber(expiresUs) > nowUs then
  return math.ceil((expiresUs - nowUs) / 1000)
end
expiresUs = digits(nowUs + ARGV[3] * 1000)
redis.call('HSET', KEYS[1], 'token', ARGV[1], 'holder', ARGV[2], 'expiresUs', expiresUs)
return 0
