#!lua flags=no-writes
-- Returns JSON { paused, running, retrying, deadLetters, lanes: [{ lane, depth, oldestAgeMs }] }.

local lanes = {}
for lane, name in ipairs(settings.lanes) do
  local id = firstInLane(waitingKey, lane, 1)[1]
  local head = id and loadJob(id)
  lanes[lane] = {
    lane = name,
    depth = countInLane(waitingKey, lane),
    oldestAgeMs = head and math.max(0, math.floor((nowUs - head.sinceUs) / 1000)) or 0,
  }
end
local running = redis.call('ZCARD', leasesKey)
return cjson.encode({
  paused = redis.call('HEXISTS', stateKey, 'paused') == 1,
  running = running,
  retrying = redis.call('HLEN', jobsKey) - redis.call('ZCARD', waitingKey) - running,
  deadLetters = redis.call('HLEN', deadKey),
  lanes = lanes,
})
