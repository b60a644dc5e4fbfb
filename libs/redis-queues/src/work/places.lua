-- Include: fairness. Each client has two places in the first lane.

-- By place and client: 1 if it is taken, 0 if not, nil if Redis has not been asked.
local placesTaken = {}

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
    add(placesFreed[place], job.client)
  end
end

-- For a job that holds no place, and what `fairLane` gave.
local function enterLane(job, client, lane, place)
  job.client, job.lane, job.place = client, lane, place
  if place > 0 then
    placesTaken[place][client] = 1
    add(placesEntered[place], client)
  end
end

-- Each call:
placesTaken[1], placesTaken[2] = {}, {}
