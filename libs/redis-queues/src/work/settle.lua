-- Include: what happens to a running job when its run ends.

local function finish(job, outcome)
  recordOutcome(job.id, outcome)
  if job.rerun > 0 then
    leavePlace(job)
    job.lane, job.place = admit(job.rerun, job.client)
    job.attempt, job.deaths, job.note, job.rerun = 1, 0, '', 0
    enqueueAtTail(job)
  else
    deleteJob(job)
  end
end

-- By the name of the ending. Those that bring the job back leave `rerun` set: the next run may
-- carry on from where this one stopped, and so is not the fresh run that was asked for.
local endings = { done = finish, fail = finish, handBack = enqueueAtOldPosition }

function endings.giveUp(job, outcome, reason)
  addDeadLetter(job, reason)
  finish(job, outcome)
end

function endings.again(job)
  job.attempt, job.deaths, job.note = 1, 0, ''
  enqueueAtTail(job)
end

function endings.wait(job, note)
  job.note = note
  enqueueAtOldPosition(job)
end

function endings.retry(job, note, delayMs)
  leavePlace(job)
  job.state, job.token, job.slot, job.note = RETRYING, '', 0, note
  job.attempt, job.sinceUs = job.attempt + 1, nowUs + delayMs * 1000
  saveJob(job)
  scheduleTask(retryKeys, settings.retryChannel, job.id, job.sinceUs, 'replace')
end

-- Its handler threw, and it is retried after `delayMs`; or its lease ran out, which was wait enough.
function endings.died(job, reason, delayMs)
  job.deaths = job.deaths + 1
  if job.deaths >= settings.maxDeaths then
    endings.giveUp(job, settings.abandoned, reason)
  elseif delayMs then
    endings.retry(job, '', delayMs)
  else
    enqueueAtOldPosition(job)
  end
end

local function releaseLeases(ids)
  if #ids > 0 then
    redis.call('ZREM', leasesKey, unpack(ids))
    if redis.call('EXISTS', spendersKey) == 1 then
      redis.call('ZREM', spendersKey, unpack(ids))
    end
  end
end

-- Applies the endings that a worker reports, but none whose lease it has lost.
local function settleRuns(budget, runs)
  local settled, succeeded, spentByLane = {}, {}, {}
  for index, job in ipairs(loadJobsOf(runs)) do
    local id, token, prepaid, ending, text, detail = unpack(runs[index])
    if job and job.token == token then
      if budget and prepaid == 'spent' then
        spentByLane[job.lane] = (spentByLane[job.lane] or 0) + 1
      elseif budget and prepaid == 'unspent' and ending ~= 'wait' then
        -- Not after `wait`: that job is claimed next, and with its slot back it would never pause.
        returnSlot(budget, job.slot)
      end
      endings[ending](job, text, detail)
      settled[#settled + 1] = id
      if ending == 'done' then
        succeeded[#succeeded + 1] = id
      end
    end
  end
  releaseLeases(settled)
  removeDeadLetters(succeeded)
  commit()
  for lane, calls in pairs(spentByLane) do
    countSpent(budgetKey, settings.lanes[lane], calls)
  end
end
