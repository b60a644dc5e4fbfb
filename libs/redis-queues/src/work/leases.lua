-- Include: renewing leases, and taking back the jobs whose leases ran out.

local function newLeaseEnd()
  return digits(nowUs + settings.leaseMs * 1000)
end

-- Returns the positions of those that are no longer the worker's, or nil.
local function renewLeases(ids, tokens)
  local lost, leaseEnd = {}, newLeaseEnd()
  for position, job in ipairs(loadJobs(ids)) do
    if job and job.token == tokens[position] then
      add(leased, leaseEnd, job.id)
    else
      lost[#lost + 1] = position
    end
  end
  send(leased)
  return lost[1] and lost
end

local function leasesEndingBy(timeUs)
  return redis.call('ZRANGE', leasesKey, '-inf', digits(timeUs), 'BYSCORE', 'LIMIT', '0', '256')
end

-- A job that kills its worker takes that worker's other jobs with it, every time. So when several
-- are about to be set aside together, they come back one by one instead, under leases that nobody
-- holds, and the one that dies alone is to blame.
local function separateSuspects()
  local stepUs, suspects = settings.leaseMs * 400, {}
  for _, job in ipairs(loadJobs(leasesEndingBy(nowUs + stepUs))) do
    local lastChance = job and job.token ~= '' and job.deaths + 1 >= settings.maxDeaths
    if lastChance and job.deaths < 2 * settings.maxDeaths then
      suspects[#suspects + 1] = job
    end
  end
  if #suspects > 1 then
    for index, job in ipairs(suspects) do
      job.token, job.deaths = '', job.deaths + 1
      saveJob(job)
      redis.call('ZADD', leasesKey, digits(nowUs + index * stepUs), job.id)
    end
    commit()
  end
end

local function takeBackExpired()
  if #leasesEndingBy(nowUs) == 0 then
    return
  end
  separateSuspects()
  local ids = leasesEndingBy(nowUs)
  for index, job in ipairs(loadJobs(ids)) do
    if not job then
      add(unleased, ids[index])
    elseif job.token == '' then
      endRun(job, 'handBack')
    else
      endRun(job, 'died', 'Its worker died or froze each time that it ran')
    end
  end
  commitEndings()
end
