#!lua flags=allow-oom
-- One turn of a worker: settles the runs that ended, renews the others' leases, takes back jobs
-- whose leases ran out, and claims more.
-- Request: { token, claim, serves, ended, renew }
--   ended: [[id, token, prepaid slot: 'spent' | 'unspent' | 'replaced', ending, text, detail], ...]
--   renew: [[id, token], ...], or absent when it is not yet time
-- Returns JSON { claimed, lost: positions in `renew`, waitMs, freshMs }; empty fields are absent.

local budget = settings.budgetKey and loadBudget(settings.budgetKey, settings.perSecond)
local leaseEnd = digits(nowUs + settings.leaseMs * 1000)
local reply = { freshMs = budget and budget.freshMs }

local jobs, spentByLane = loadJobsOf(request.ended), {}
for _, entry in ipairs(request.ended) do
  local id, token, prepaid, ending, text, detail = unpack(entry)
  local job = jobs[id]
  if job and job.token == token then
    if budget and prepaid == 'spent' then
      spentByLane[job.lane] = (spentByLane[job.lane] or 0) + 1
    elseif budget and prepaid == 'unspent' and ending ~= 'wait' then
      -- A waiting job is claimed next; with its slot back, it would spin.
      returnSlot(budget, job.slot)
    end
    endRun(job, ending, text, detail)
  end
end
commitEndings()
for lane, calls in pairs(spentByLane) do
  countSpent(budget, settings.lanes[lane], calls)
end

if request.renew then
  local renewed, lost = gather('ZADD', leasesKey), {}
  jobs = loadJobsOf(request.renew)
  for position, entry in ipairs(request.renew) do
    local job = jobs[entry[1]]
    if job and job.token == entry[2] then
      add(renewed, leaseEnd, job.id)
    else
      lost[#lost + 1] = position
    end
  end
  send(renewed)
  reply.lost = lost[1] and lost

  local expired = redis.call('ZRANGE', leasesKey, '-inf', nowText, 'BYSCORE', 'LIMIT', '0', '256')
  jobs = loadJobs(expired)
  for _, id in ipairs(expired) do
    if jobs[id] then
      endRun(jobs[id], 'died', 'Its worker died or froze each time that it ran')
    else
      add(unleased, id)
    end
  end
  commitEndings()
end
announceOutcomes()

local claimed, waitUs = claimJobs(budget, leaseEnd)
if budget then
  saveBudget(budget)
end
reply.claimed, reply.waitMs = claimed[1] and claimed, waitUs and waitUs / 1000
return cjson.encode(reply)
