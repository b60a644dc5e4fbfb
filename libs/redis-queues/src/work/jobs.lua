-- Include: job records. Changes are gathered, and take effect at `commit()`.

local QUEUED, RUNNING, RETRYING = 1, 2, 3
local LANE_LIST_LENGTH = 64

--[[ A job has these fields, with 0 or '' for what it lacks:
  id, state, lane, attempt, deaths, arrival, client, trace, note
  place     which of its client's places it holds
  rerun     the lane to run it again in
  sinceUs   when it joined its lane; if retrying, when it will
  token     of its lease
  slot      the budget slot that came with its lease
]]
local RECORD = '<BBBBIIdddIc0Ic0Ic0Bc0'

-- Padding takes a short record past 64 bytes, so that Redis keeps even a small hash of them as a
-- table, not as a list that it must scan.
local PADDED_RECORD, PADDING = RECORD .. 'c16', '                '
local pack, unpackRecord

-- Jobs' tables are used again by later calls, which spares Lua's collector most of its work.
local jobTables, jobTablesUsed = {}, 0
local function jobTable()
  jobTablesUsed = jobTablesUsed + 1
  local job = jobTables[jobTablesUsed] or {}
  jobTables[jobTablesUsed] = job
  return job
end

local function newJob(id, lane, trace)
  local job = jobTable()
  job.id, job.state, job.lane, job.attempt, job.trace = id, QUEUED, lane, 1, trace
  job.place, job.rerun, job.deaths, job.arrival, job.sinceUs, job.slot = 0, 0, 0, 0, 0, 0
  job.client, job.note, job.token = '', '', ''
  return job
end

local function saveJob(job)
  local client, trace, note, token = job.client, job.trace, job.note, job.token
  add(saved, job.id, pack(
    #client + #trace + #token < 16 and PADDED_RECORD or RECORD,
    job.state, job.lane, job.place, job.rerun, job.attempt, job.deaths, job.arrival, job.sinceUs,
    job.slot, #client, client, #trace, trace, #note, note, #token, token, PADDING
  ))
end

-- Returns a job, or false, for each id.
local function loadJobs(ids)
  local jobs = ids[1] and redis.call('HMGET', jobsKey, unpack(ids)) or ids
  for index = 1, #jobs do
    local record = jobs[index]
    if record then
      local job = jobTable()
      job.state, job.lane, job.place, job.rerun, job.attempt, job.deaths, job.arrival, job.sinceUs,
        job.slot, job.client, job.trace, job.note, job.token = unpackRecord(RECORD, record)
      job.id, jobs[index] = ids[index], job
    end
  end
  return jobs
end

local function loadJob(id)
  return loadJobs({ id })[1]
end

local lastArrival, reservedArrival
local function nextArrival()
  if lastArrival == reservedArrival then
    reservedArrival = redis.call('HINCRBY', stateKey, 'arrivals', '64')
    lastArrival = reservedArrival - 64
  end
  lastArrival = lastArrival + 1
  return lastArrival
end

local function enqueueAtOldPlace(job)
  job.state, job.token, job.slot = QUEUED, '', 0
  saveJob(job)
  add(enqueued, laneScore(job.lane, job.arrival), job.id)
  add(laneLists[job.lane], job.id)
end

local function enqueueAtTail(job)
  job.arrival, job.sinceUs = nextArrival(), nowUs
  enqueueAtOldPlace(job)
end

local function deleteJob(job)
  leavePlace(job)
  add(deleted, job.id)
end

-- As `send`, for a ZADD. Redis keeps a small sorted set as a list, which it scans twice for each new
-- member, until the set has held a long one. No id equals this one, which is not UTF-8.
local LONG_MEMBER = ('\255'):rep(65)
local function sendScored(gathered)
  local many = gathered[0] > 32
  if many then
    redis.call('ZADD', gathered[2], '0', LONG_MEMBER)
  end
  local added = send(gathered)
  if many then
    redis.call('ZREM', gathered[2], LONG_MEMBER)
  end
  return added
end

local function commit()
  send(placesFreed[1])
  send(placesFreed[2])
  send(placesEntered[1])
  send(placesEntered[2])
  send(deleted)
  send(saved)
  if sendScored(enqueued) then
    for lane = 1, laneCount do
      -- The lists only wake workers, so they need not be long.
      if (send(laneLists[lane]) or 0) > LANE_LIST_LENGTH then
        redis.call('LTRIM', laneKeys[lane], '0', digits(LANE_LIST_LENGTH - 1))
      end
    end
  end
end

-- Each call:
jobTablesUsed, lastArrival, reservedArrival = 0, 0, 0
pack, unpackRecord = struct.pack, struct.unpack
