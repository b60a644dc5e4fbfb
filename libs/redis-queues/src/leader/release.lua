#!lua flags=allow-oom
-- Frees the lease if the caller owns it.
-- KEYS: the lease    ARGV: token

if redis.call('HGET', KEYS[1], 'token') == ARGV[1] then
  redis.call('DEL', KEYS[1])
end
