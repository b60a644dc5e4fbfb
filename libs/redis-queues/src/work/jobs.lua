-- Include: the work queue's keys and job records. Every script of the queue takes
-- KEYS: the queue's prefix    ARGV: its settings as JSON, the script's own request as JSON
-- Lanes are numbered from 1. Changes are gathered, and take effect at `commit()`.

local prefix, settings, request = KEYS[1], cjson.decode(ARGV[1]), cjson.decode(ARGV[2])
local laneCount = #settings.lanes

local jobsKey = prefix .. ':jobs' -- hash: id to record, while waiting, running or retrying
local waitingKey = prefix .. ':waiting' -- sorted set: id by lane, then arrival
local leasesKey = prefix .. ':leases' -- sorted set: running id by the end of its lease
local spendersKey = prefix .. ':spenders' -- sorted set: running ids that wait for a budget slot
local placesKeys = { prefix .. ':places:1', prefix .. ':places:2' } -- sets: clients that hold them
local stateKey = prefix .. ':state' -- hash: paused, arrivals, outcomesSinceUs, and whose turn it is
local deadKey = prefix .. ':dead' -- hash: id to dead letter
local deadOrderKey = prefix .. ':dead-order' -- sorted set: dead id by time
local outcomesKey = prefix .. ':outcomes' -- hash: id to '<µs> <outcome>'
local olderOutcomesKey = prefix .. ':older-outcomes' -- the same, from before that one filled up or grew old
local retryPrefix = prefix .. ':retry' -- a delay queue

local function laneKey(lane) -- list: what idle workers block on
  return prefix .. ':lane:' .. settings.lanes[lane]
end

local LANE_SPAN = 1e14
local LANE_LIST_LENGTH = 64

local function laneScore(lane, arrival)
  return format('%d', lane * LANE_SPAN + arrival)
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

local QUEUED, RUNNING, RETRYING = 1, 2, 3

-- The padding takes a record past 64 bytes, so that Redis keeps even a small hash of them as a
-- table, not as a list that it must scan.
local RECORD = '<BBBBI4I4dddI4c0I4c0I4c0Bc0'
local PADDED_RECORD, PADDING = RECORD .. 'c16', '                '

-- What a job lacks is 0 or ''.
local function makeJob(
  id, state, lane, place, rerun, attempt, deaths, arrival, sinceUs, slot, client, trace, note, token
)
  return {
    id = id,
    state = state,
    lane = lane,
    place = place, -- which of its client's places it holds
    rerun = rerun, -- the lane to run it again in
    attempt = attempt,
    deaths = deaths,
    arrival = arrival,
    sinceUs = sinceUs, -- when it joined its lane; if retrying, when it will
    slot = slot, -- the budget slot that came with its lease
    client = client,
    trace = trace,
    note = note,
    token = token, -- of its lease
  }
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
  local jobs = ids[1] and redis.call('HMGET', jobsKey, unpack(ids)) or ids
  for index = 1, #jobs do
    jobs[index] = jobs[index] and makeJob(ids[index], struct.unpack(RECORD, jobs[index]))
  end
  return jobs
end

local function loadJob(id)
  return loadJobs({ id })[1]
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

-- Each client has two places in the first lane. By place and client: 1 if it is taken, else 0.
local placesTaken, placesFreed, placesEntered = { {}, {} }, {}, {}

-- Saves `fairLane` a call for each client.
local function preloadPlaces(clients)
  local taken, first = redis.call('SMISMEMBER', placesKeys[1], unpack(clients)), placesTaken[1]
  for index = 1, #clients do
    first[clients[index]] = taken[index]
  end
end

-- The lane that a client gets when it asks for `lane`, and the place that it would take there.
local function fairLane(lane, client)
  if lane > 1 or client == '' or laneCount == 1 then
    return lane, 0
  end
  for place = 1, 2 do
    local taken = placesTaken[place]
    taken[client] = taken[client] or redis.call('SISMEMBER', placesKeys[place], client)
    if taken[client] == 0 then
      return 1, place
    end
  end
  return 2, 0
end

local function leavePlace(job)
  local place = job.place
  if place > 0 then
    job.place, placesTaken[place][job.client] = 0, 0
    placesFreed[place] = placesFreed[place] or gather('SREM', placesKeys[place])
    add(placesFreed[place], job.client)
  end
end

-- For a job that holds no place, and what `fairLane` gave.
local function enterLane(job, client, lane, place)
  job.client, job.lane, job.place = client, lane, place
  if place > 0 then
    placesTaken[place][client] = 1
    placesEntered[place] = placesEntered[place] or gather('SADD', placesKeys[place])
    add(placesEntered[place], client)
  end
end

local function enqueueAtOldPlace(job)
  job.state, job.token, job.slot = QUEUED, '', 0
  saveJob(job)
  add(enqueued, laneScore(job.lane, job.arrival), job.id)
  local list = laneLists[job.lane] or gather('LPUSH', laneKey(job.lane))
  laneLists[job.lane] = list
  add(list, job.id)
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
  send(enqueued)
  for lane, list in pairs(laneLists) do
    -- The lists only wake workers, so they need not be long.
    if send(list) > LANE_LIST_LENGTH then
      redis.call('LTRIM', list[2], '0', digits(LANE_LIST_LENGTH - 1))
    end
    laneLists[lane] = nil
  end
end
