#!lua
-- Queues new ids and promotes known ones.
-- Request: columns { ids, lanes, clients, traces, limits, reruns }, with '' or false for none.
-- Returns the time in µs, then the position in the request of each id that its limit refused.

local loaded, reply = loadJobs(request.ids), { nowUs }
preloadPlaces(request.clients)

-- What waits in each lane, and what this request has added or moved, not yet committed.
local depths, growth = {}, {}
local mostWaiting = redis.call('ZCARD', waitingKey) + #request.ids
local function atLimit(lane, limit)
  local depth = 0
  for counted = 1, lane > 2 and lane or 2 do
    depths[counted] = depths[counted] or countInLanes(waitingKey, counted, counted)
    depth = depth + depths[counted] + (growth[counted] or 0)
  end
  return depth >= limit
end

local function enqueue(job)
  enqueueAtTail(job)
  growth[job.lane] = (growth[job.lane] or 0) + 1
end

-- An id can be in the request twice, and must then meet the job as the first push left it.
local jobs = {}
for position, id in ipairs(request.ids) do
  local asked, client = request.lanes[position], request.clients[position]
  local trace = request.traces[position]
  local job = jobs[id] or loaded[position]
  local lane, place = fairLane(asked, client)

  if not job then
    local limit = request.limits[position]
    if limit and limit < mostWaiting and atLimit(asked, limit) then
      reply[#reply + 1] = position
    else
      job = newJob(id, lane, trace)
      enterLane(job, client, lane, place)
      enqueue(job)
    end
  elseif job.state == RETRYING then
    if asked == 1 or lane < job.lane then
      cancelTask(delayKeys(retryPrefix), id)
      job.attempt, job.note, job.trace = 1, '', trace ~= '' and trace or job.trace
      enterLane(job, client, lane, place)
      enqueue(job)
    end
  else
    local formerLane = job.lane
    if lane < formerLane then
      job.trace = trace ~= '' and trace or job.trace
      enterLane(job, client, lane, place)
    end
    if job.state == RUNNING then
      if request.reruns[position] and (job.rerun == 0 or asked < job.rerun) then
        job.rerun = asked
      end
      saveJob(job)
    elseif lane < formerLane then
      growth[formerLane] = (growth[formerLane] or 0) - 1
      enqueue(job)
    end
  end
  jobs[id] = job
end

commit()
return reply
