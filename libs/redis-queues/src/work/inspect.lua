#!lua flags=no-writes
-- Request: [id, ...]
-- Returns JSON [{ job: { state, lane, position, note }, ended: { outcome, endedUs, ageMs } }, ...].
-- `job` is absent if the id has none, `ended` if no outcome of it is kept.

local jobs, reply = loadJobs(request), {}
for index, id in ipairs(request) do
  local job, stored, found = jobs[id], redis.call('GET', outcomeKey(id)), {}
  if job then
    local rank = job.state == 'queued' and redis.call('ZRANK', waitingKey, id)
    found.job = {
      state = job.state,
      lane = settings.lanes[job.lane],
      position = rank and rank + 1 or nil,
      note = job.state ~= 'running' and job.note or nil,
    }
  end
  if stored then
    local endedUs, outcome = string.match(stored, '^(%d+) (.*)')
    local ageMs = math.max(0, math.floor((nowUs - endedUs) / 1000))
    found.ended = { outcome = outcome, endedUs = endedUs, ageMs = ageMs }
  end
  reply[index] = found
end
return cjson.encode(reply)
