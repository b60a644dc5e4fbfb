#!lua
-- Queues new ids and promotes known ones.
-- Request: [ids, clients, details]
--   details: for each id in turn its lane, trace, limit and rerun, with '' or false for none
-- Returns the time in µs, then the position in the request of each id that its limit refused.

local ids, clients, details = unpack(request)
local loaded, reply = loadJobs(ids), { nowUs }
preloadPlaces(clients)

-- What waits in each lane, and what this request has added or moved, not yet committed.
local depths, growth = {}, zeroByLane()
local mostWaiting = redis.call('ZCARD', waitingKey) + #ids
local function atLimit(lane, limit)
  local depth = 0
  for counted = 1, lane > 2 and lane or 2 do
    depths[counted] = depths[counted] or countInLane(waitingKey, counted)
    depth = depth + depths[counted] + growth[counted]
  end
  return depth >= limit
end

local function enqueue(job)
  enqueueAtTail(job)
  growth[job.lane] = growth[job.lane] + 1
end

-- An id can be in the request twice, and must then meet the job as the first push left it.
local jobs = {}
for position = 1, #ids do
  local id, client, at = ids[position], clients[position], position * 4
  local asked, trace, limit, rerun = details[at - 3], details[at - 2], details[at - 1], details[at]
  local job = jobs[id] or loaded[position]
  local lane, place = fairLane(asked, client)

  if not job then
    if limit and limit < mostWaiting and atLimit(asked, limit) then
      reply[#reply + 1] = position
    else
      job = newJob(id, lane, trace)
      enterLane(job, client, lane, place)
      enqueue(job)
    end
  elseif job.state == RETRYING then
    if asked == 1 or lane < job.lane then
      cancelTask(retryKeys, id)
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
      if rerun and (job.rerun == 0 or asked < job.rerun) then
        job.rerun = asked
      end
      saveJob(job)
    elseif lane < formerLane then
      growth[formerLane] = growth[formerLane] - 1
      enqueue(job)
    end
  end
  jobs[id] = job
end

commit()
return reply
