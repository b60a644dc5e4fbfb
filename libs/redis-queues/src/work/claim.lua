-- Include: leasing waiting jobs, each with a budget slot that is due.

-- Decides how many jobs each lane gives. Returns their slots by lane, and the µs until it is
-- worth asking again if the budget is what stopped it.
local function planClaims(turns, depths, budget)
  local waiting, slotsByLane = claimable(turns, depths), {}
  local spenders = budget and countByLane(spendersKey) or {}
  local demand = sumByLane(waiting, spenders)

  for _ = 1, request.claim do
    if not firstWithDemand(waiting, 1) then
      break
    end
    local lane = laneInTurn(turns, demand)
    if budget then
      local spendersTurn = spenders[lane] > 0
      local dueUs = budget.nextUs + (spendersTurn and budget.graceUs or 0)
      if dueUs > nowUs then
        return slotsByLane, dueUs - nowUs
      end
      lane = spendersTurn and laneInTurn(turns, waiting) or lane
    end
    recordTurn(turns, demand, lane)
    waiting[lane], demand[lane], depths[lane] = waiting[lane] - 1, demand[lane] - 1, depths[lane] - 1
    slotsByLane[lane] = slotsByLane[lane] or {}
    table.insert(slotsByLane[lane], budget and takeSlot(budget) or false)
  end
  return slotsByLane, firstWithDemand(waiting, 1) and 0
end

-- Makes each lane's list empty if the lane is, and not empty if it is not: a worker may have
-- popped an id and then died, or had no room for it.
local function matchLists(depths)
  local emptied = { 'DEL' }
  for lane = 1, laneCount do
    if depths[lane] == 0 then
      emptied[#emptied + 1] = laneKey(lane)
    elseif redis.call('EXISTS', laneKey(lane)) == 0 then
      redis.call('LPUSH', laneKey(lane), firstInLane(waitingKey, lane, 1)[1])
    end
  end
  if #emptied > 1 then
    redis.call(unpack(emptied))
  end
end

-- Returns id, lane, attempt and trace of each leased job in one flat list, and the µs until more
-- can be claimed (nil if nothing waits).
local function claimJobs(budget, leaseEnd)
  local depths, total = countByLane(waitingKey)
  local claimed, slotsByLane, waitUs = {}, {}, nil
  if total > 0 then
    local turns = loadTurns()
    if turns.paused then
      return claimed, 1e6
    end
    slotsByLane, waitUs = planClaims(turns, depths, budget)
    saveTurns(turns)
  end

  local leases = gather('ZADD', leasesKey)
  for lane = 1, laneCount do
    local slots = slotsByLane[lane]
    if slots then
      local ids = firstInLane(waitingKey, lane, #slots)
      local jobs = loadJobs(ids)
      redis.call('ZREM', waitingKey, unpack(ids))
      for index, id in ipairs(ids) do
        local job = jobs[id]
        if job then
          job.state, job.token, job.slot = 'running', request.token, slots[index]
          saveJob(job)
          add(leases, leaseEnd, id)
          add(claimed, id, lane)
          add(claimed, job.attempt, job.trace)
        end
      end
    end
  end
  send(leases)
  commit()
  matchLists(depths)
  return claimed, waitUs
end
