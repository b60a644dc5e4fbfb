-- Records a writer's patch in a games Hash, or deletes the Hash if it is no longer the one that
-- the writer read (cleared, filled anew, or rolled back by a failover). The next read fills it
-- from the pending entries, which already hold this change.
--
-- KEYS[1]  the games Hash
-- ARGV     the epoch read, the writer's field, its value as read, its new value, the new version
-- Returns  nothing
local epoch, field, before, after, version = unpack(ARGV)
local now = redis.call('HMGET', KEYS[1], 'epoch', field)

if now[1] == epoch and (now[2] or '') == before then
  redis.call('HSET', KEYS[1], field, after, 'version', version)
else
  redis.call('UNLINK', KEYS[1])
end
