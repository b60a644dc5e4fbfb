#!lua
-- Queues new ids and promotes known ones.
-- Request: [[id, lane, client, trace, limit, rerun], ...], with false for what is not given.
-- Returns the time in µs, then the position in the request of each id that its limit refused.

local jobs, reply = loadJobsOf(request), { nowUs }

-- Waiting jobs by the last lane counted, kept up to date as this batch adds to them.
local depths = {}
local function atLimit(lane, limit)
  local last = math.max(lane, 2)
  if not depths[last] then
    commit()
    depths[last] = countInLanes(waitingKey, 1, last)
  end
  return depths[last] >= limit
end

local function enqueue(job, formerLane)
  enqueueAtTail(job)
  for last, depth in pairs(depths) do
    if job.lane <= last and not (formerLane and formerLane <= last) then
      depths[last] = depth + 1
    end
  end
end

for position, entry in ipairs(request) do
  local id, asked, client, trace, limit, rerun = unpack(entry)
  local job, lane = jobs[id], fairLane(asked, client)

  if not job then
    if limit and atLimit(asked, limit) then
      reply[#reply + 1] = position
    else
      job = { id = id, attempt = 1, deaths = 0, trace = trace }
      jobs[id] = job
      enterLane(job, lane, client)
      enqueue(job)
    end
  elseif job.state == 'retrying' then
    if asked == 1 or lane < job.lane then
      cancelTask(delayKeys(retryPrefix), id)
      job.attempt, job.note, job.trace = 1, false, trace or job.trace
      enterLane(job, lane, client)
      enqueue(job)
    end
  else
    local formerLane = job.lane
    if lane < formerLane then
      job.trace = trace or job.trace
      enterLane(job, lane, client)
    end
    if job.state == 'running' then
      job.rerun = rerun and math.min(asked, job.rerun or asked) or job.rerun
      saveJob(job)
    elseif lane < formerLane then
      enqueue(job, formerLane)
    end
  end
end

commit()
return reply
