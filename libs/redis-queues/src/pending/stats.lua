#!lua flags=allow-oom
-- Adding an entry records neither size nor time, so no counter can drift: bytes come from a
-- sample, and age runs from when a call first saw the pending set not empty.
-- KEYS: pending, parked, since, bodies
-- Returns entries, bytes, oldestAgeMs.

local pending, parked, since, bodies = unpack(KEYS)

local entries = redis.call('HLEN', bodies)
if entries == 0 then
  return { 0, 0, 0 }
end

local sample, sampledBytes = redis.call('HRANDFIELD', bodies, 64), 0
for _, member in ipairs(sample) do
  sampledBytes = sampledBytes + redis.call('HSTRLEN', bodies, member)
end

if redis.call('EXISTS', pending) == 1 then
  redis.call('HSETNX', since, 'pending', digits(nowUs))
end
local oldest = redis.call('EXISTS', parked) == 1 and 'parked' or 'pending'
local sinceUs = redis.call('HGET', since, oldest) or nowUs
return { entries, sampledBytes * entries / #sample, math.max(0, nowUs - sinceUs) / 1000 }
