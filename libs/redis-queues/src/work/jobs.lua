-- Include: job records. Changes are gathered, and take effect at `commit()`.

local QUEUED, RUNNING, RETRYING = 1, 2, 3
local LANE_LIST_LENGTH = 64

-- The padding takes a record past 64 bytes, so that Redis keeps even a small hash of them as a
-- table, not as a list that it must scan.
local RECORD = '<BBBBI4I4dddI4c0I4c0I4c0Bc0'
local PADDED_RECORD, PADDING = RECORD .. 'c16', '                '

-- Jobs' tables are used again by later calls, which spares Lua's collector most of its work.
local jobTables, jobTablesUsed = {}, 0

-- What a job lacks is 0 or ''.
local function makeJob(
  id, state, lane, place, rerun, attempt, deaths, arrival, sinceUs, slot, client, trace, note, token
)
  jobTablesUsed = jobTablesUsed + 1
  local job = jobTables[jobTablesUsed]
  if not job then
    job = {}
    jobTables[jobTablesUsed] = job
  end
  job.id = id
  job.state = state
  job.lane = lane
  job.place = place -- which of its client's places it holds
  job.rerun = rerun -- the lane to run it again in
  job.attempt = attempt
  job.deaths = deaths
  job.arrival = arrival
  job.sinceUs = sinceUs -- when it joined its lane; if retrying, when it will
  job.slot = slot -- the budget slot that came with its lease
  job.client = client
  job.trace = trace
  job.note = note
  job.token = token -- of its lease
  return job
end

local function newJob(id, lane, trace)
  return makeJob(id, QUEUED, lane, 0, 0, 1, 0, 0, 0, 0, '', trace, '', '')
end

local function saveJob(job)
  local client, trace, note, token = job.client, job.trace, job.note, job.token
  add(saved, job.id, struct.pack(
    PADDED_RECORD,
    job.state, job.lane, job.place, job.rerun, job.attempt, job.deaths, job.arrival, job.sinceUs,
    job.slot, #client, client, #trace, trace, #note, note, #token, token, PADDING
  ))
end

-- Returns a job, or false, for each id.
local function loadJobs(ids)
  local jobs, decode = ids[1] and redis.call('HMGET', jobsKey, unpack(ids)) or ids, struct.unpack
  for index = 1, #jobs do
    jobs[index] = jobs[index] and makeJob(ids[index], decode(RECORD, jobs[index]))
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

local function commit()
  send(placesFreed[1])
  send(placesFreed[2])
  send(placesEntered[1])
  send(placesEntered[2])
  send(deleted)
  send(saved)
  if send(enqueued) then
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
