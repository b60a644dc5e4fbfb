-- Include: leasing waiting jobs, each with a budget slot that is due.

-- Decides how many jobs each lane gives. Returns their slots by lane, and the µs until it is
-- worth asking again if the budget is what stopped it.
local function planClaims(turns, depths, budget, room, unserved)
  local waiting, slotsByLane = claimable(turns, depths, unserved), {}
  local spenders = budget and countByLane(spendersKey) or zeros
  local demand = sumByLane(waiting, spenders)

  while room > 0 and firstWithDemand(waiting, 1) do
    local lane = laneInTurn(turns, demand)
    local spendersTurn = budget and spenders[lane] > 0
    local graceUs = spendersTurn and budget.graceUs or 0
    if budget and budget.nextUs + graceUs > nowUs then
      return slotsByLane, budget.nextUs + graceUs - nowUs
    end
    lane = spendersTurn and laneInTurn(turns, waiting) or lane

    -- A lane that competes with no other takes all its turns at once.
    local alone = firstWithDemand(demand, 1) == lane and not firstWithDemand(demand, lane + 1)
    local wanted, granted = alone and math.min(room, waiting[lane]) or 1, 0
    local slots = slotsByLane[lane] or {}
    local before = #slots
    repeat
      granted = granted + 1
      slots[before + granted] = budget and takeSlot(budget) or 0
    until granted == wanted or (budget and budget.nextUs + graceUs > nowUs)

    recordTurn(turns, demand, lane)
    slotsByLane[lane], room = slots, room - granted
    waiting[lane], demand[lane] = waiting[lane] - granted, demand[lane] - granted
    depths[lane] = depths[lane] - granted
  end
  return slotsByLane, firstWithDemand(waiting, 1) and 0
end

-- Makes each lane's list empty if the lane is, and not empty if it is not: a worker may have
-- popped an id and then died, or had no room for it.
local function matchLists(depths)
  local emptied, count = zeroByLane(), 0
  for lane = 1, laneCount do
    if depths[lane] == 0 then
      count = count + 1
      emptied[count] = laneKeys[lane]
    elseif redis.call('EXISTS', laneKeys[lane]) == 0 then
      redis.call('LPUSH', laneKeys[lane], firstInLane(waitingKey, lane, 1)[1])
    end
  end
  if count > 0 then
    redis.call('DEL', unpack(emptied, 1, count))
  end
end

-- Returns id, lane, attempt and trace of each leased job in one flat list (nil if there is none),
-- and the µs until more can be claimed (nil if nothing waits).
local function claimJobs(token, room, unserved)
  local depths, total = countByLane(waitingKey)
  if total == 0 then
    return
  end
  local turns = loadTurns()
  if turns.paused then
    return nil, 1e6
  end
  local slotsByLane, waitUs = planClaims(turns, depths, openBudget(), room, unserved)
  saveTurns(turns)

  local claimed, count, leaseEnd = { false, false, false, false }, 0, newLeaseEnd()
  for lane = 1, laneCount do
    local slots = slotsByLane[lane]
    if slots then
      local ids, laneName = firstInLane(waitingKey, lane, #slots), settings.lanes[lane]
      local jobs = loadJobs(ids)
      redis.call('ZREM', waitingKey, unpack(ids))
      for index = 1, #ids do
        local id, job = ids[index], jobs[index]
        if job then
          job.state, job.token, job.slot = RUNNING, token, slots[index]
          saveJob(job)
          add(leased, leaseEnd, id)
          claimed[count + 1], claimed[count + 2] = id, laneName
          claimed[count + 3], claimed[count + 4] = job.attempt, job.trace
          count = count + 4
        end
      end
    end
  end
  sendScored(leased)
  commit()
  matchLists(depths)
  return count > 0 and claimed or nil, waitUs
end
