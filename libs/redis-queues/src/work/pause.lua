#!lua flags=allow-oom
-- Request: whether claims are to be paused.

if request then
  redis.call('HSET', stateKey, 'paused', '1')
else
  redis.call('HDEL', stateKey, 'paused')
end
