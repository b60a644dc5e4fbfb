#!lua flags=allow-oom
-- Puts jobs whose retry is due back in their lanes.
-- Request: [id, ...]

local jobs = loadJobs(request)
for _, id in ipairs(request) do
  local job = jobs[id]
  if job and job.state == 'retrying' then
    if job.sinceUs <= nowUs then
      enterLane(job, fairLane(job.lane, job.client), job.client)
      enqueueAtTail(job)
    else
      -- This call was for an earlier retry, or the clock was set back.
      scheduleTask(delayKeys(retryPrefix), settings.retryChannel, id, job.sinceUs, 'replace')
    end
  end
end
commit()
