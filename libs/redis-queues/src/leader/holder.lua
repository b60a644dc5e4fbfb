#!lua flags=no-writes
-- KEYS: the lease
-- Returns its holder, or nil if it is free or has run out.

local holder, expiresUs = unpack(redis.call('HMGET', KEYS[1], 'holder', 'expiresUs'))
return holder and tonumber(expiresUs) > nowUs and holder
