-- Include: the work queue's keys and job records. Every script of the queue takes
-- KEYS: the queue's prefix    ARGV: its settings as JSON, the script's own request as JSON
-- Lanes are numbered from 1. Changes are gathered, and take effect at `commit()`.

local prefix, settings, request = KEYS[1], cjson.decode(ARGV[1]), cjson.decode(ARGV[2])
local laneCount = #settings.lanes

local jobsKey = prefix .. ':jobs' -- hash: id to record, while waiting, running or retrying
local waitingKey = prefix .. ':waiting' -- sorted set: id by lane, then arrival
local leasesKey = prefix .. ':leases' -- sorted set: running id by the end of its lease
local spendersKey = prefix .. ':spenders' -- sorted set: running ids that wait for a budget slot
local placesKey = prefix .. ':places' -- hash: client to its places in the first lane
local stateKey = prefix .. ':state' -- hash: paused, arrivals, and whose turn it is
local deadKey = prefix .. ':dead' -- hash: id to dead letter
local deadOrderKey = prefix .. ':dead-order' -- sorted set: dead id by time
local retryPrefix = prefix .. ':retry' -- a delay queue

local function laneKey(lane) -- list: what idle workers block on
  return prefix .. ':lane:' .. settings.lanes[lane]
end

local function outcomeKey(id) -- string with a TTL: the time in µs, a space, the outcome
  return prefix .. ':outcome:' .. id
end

local LANE_SPAN = 1e14
local PLACES_PER_CLIENT = 2
local LANE_LIST_LAST = '63'

local function laneScore(lane, arrival)
  return digits(lane * LANE_SPAN + arrival)
end

local function countInLanes(key, first, last)
  return redis.call('ZCOUNT', key, laneScore(first, 0), laneScore(last + 1, -1))
end

local function firstInLane(key, lane, count)
  local from, to = laneScore(lane, 0), laneScore(lane + 1, -1)
  return redis.call('ZRANGE', key, from, to, 'BYSCORE', 'LIMIT', '0', digits(count))
end

local saved, deleted = gather('HSET', jobsKey), gather('HDEL', jobsKey)
local enqueued, laneLists = gather('ZADD', waitingKey), {}

-- Fields that a job lacks are false.
local function unpackJob(id, record)
  local state, lane, arrival, sinceUs, attempt, deaths, client, placed, trace, note, token, slot, rerun =
    cmsgpack.unpack(record)
  return {
    id = id,
    state = state, -- 'queued', 'running' or 'retrying'
    lane = lane,
    arrival = arrival,
    sinceUs = sinceUs, -- when it joined its lane; if retrying, when it will
    attempt = attempt,
    deaths = deaths,
    client = client,
    placed = placed, -- whether it holds one of the client's places
    trace = trace,
    note = note,
    token = token, -- of its lease
    slot = slot, -- the budget slot that came with its lease
    rerun = rerun, -- the lane to run it again in
  }
end

local function saveJob(job)
  add(saved, job.id, cmsgpack.pack(
    job.state, job.lane, job.arrival, job.sinceUs, job.attempt, job.deaths,
    job.client or false, job.placed or false, job.trace or false, job.note or false,
    job.token or false, job.slot or false, job.rerun or false
  ))
end

-- Returns the jobs that exist, by id.
local function loadJobs(ids)
  local jobs = {}
  if #ids > 0 then
    for index, record in ipairs(redis.call('HMGET', jobsKey, unpack(ids))) do
      jobs[ids[index]] = record and unpackJob(ids[index], record) or nil
    end
  end
  return jobs
end

local function loadJob(id)
  return loadJobs({ id })[id]
end

-- The same, for a list of entries that each start with an id.
local function loadJobsOf(entries)
  local ids = {}
  for index, entry in ipairs(entries) do
    ids[index] = entry[1]
  end
  return loadJobs(ids)
end

local lastArrival, reservedArrival = 0, 0
local function nextArrival()
  if lastArrival == reservedArrival then
    reservedArrival = redis.call('HINCRBY', stateKey, 'arrivals', '64')
    lastArrival = reservedArrival - 64
  end
  lastArrival = lastArrival + 1
  return lastArrival
end

-- The lane that a client gets when it asks for `lane`.
local function fairLane(lane, client)
  local full = lane == 1 and client and laneCount > 1
    and (tonumber(redis.call('HGET', placesKey, client)) or 0) >= PLACES_PER_CLIENT
  return full and 2 or lane
end

local function leavePlace(job)
  if job.placed and redis.call('HINCRBY', placesKey, job.client, '-1') <= 0 then
    redis.call('HDEL', placesKey, job.client)
  end
  job.placed = false
end

-- For a job that holds no place, and a lane that `fairLane` gave.
local function enterLane(job, lane, client)
  job.lane, job.client, job.placed = lane, client, lane == 1 and client and true
  if job.placed then
    redis.call('HINCRBY', placesKey, client, '1')
  end
end

local function enqueueAtOldPlace(job)
  job.state, job.token, job.slot = 'queued', false, false
  saveJob(job)
  add(enqueued, laneScore(job.lane, job.arrival), job.id)
  laneLists[job.lane] = laneLists[job.lane] or gather('LPUSH', laneKey(job.lane))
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
  send(deleted)
  send(saved)
  send(enqueued)
  for lane, list in pairs(laneLists) do
    -- The lists only wake workers, so they need not be long.
    if redis.call(unpack(list)) > LANE_LIST_LAST + 1 then
      redis.call('LTRIM', list[2], '0', LANE_LIST_LAST)
    end
    laneLists[lane] = nil
  end
end
