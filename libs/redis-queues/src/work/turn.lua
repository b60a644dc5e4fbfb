#!lua flags=allow-oom
-- One turn of a worker: settles the runs that ended, renews the others' leases, takes back jobs
-- whose leases ran out, and claims more.
-- Request: { token, claim, serves, endedIds, ended, renew }
--   ended: for each id in turn its token, what became of its prepaid slot, ending, text and detail
--   renew: { ids, tokens }, or absent when it is not yet time
-- Returns JSON { claimed, lost: positions in `renew`, waitMs, freshMs }; empty fields are absent.

local budget = settings.budgetKey and loadBudget(settings.budgetKey, settings.perSecond)
local leaseEnd = digits(nowUs + settings.leaseMs * 1000)
local reply = { freshMs = budget and budget.freshMs }

local ended, spentByLane = request.ended, {}
for index, job in ipairs(loadJobs(request.endedIds)) do
  local token, prepaid, ending, text, detail = unpack(ended, index * 5 - 4, index * 5)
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
  local lost = renewLeases(request.renew.ids, request.renew.tokens, leaseEnd)
  reply.lost = lost[1] and lost
  takeBackExpired()
end
announceOutcomes()

local claimed, waitUs = claimJobs(budget, leaseEnd)
if budget then
  saveBudget(budget)
end
reply.claimed, reply.waitMs = claimed[1] and claimed, waitUs and waitUs / 1000
return cjson.encode(reply)
