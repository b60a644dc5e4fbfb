#!lua
-- Removes a dead letter and queues its id in the lane that it died in, unless it has a job again.
-- Request: id
-- Returns 1, or 0 if there is no such letter.

local letter = redis.call('HGET', deadKey, request)
if not letter then
  return 0
end
redis.call('HDEL', deadKey, request)
redis.call('ZREM', deadOrderKey, request)

if not loadJob(request) then
  local job, laneName = newJob(request, laneCount, ''), cjson.decode(letter).lane
  for lane, name in ipairs(settings.lanes) do
    job.lane = name == laneName and lane or job.lane
  end
  enqueueAtTail(job)
  commit()
end
return 1
