-- Include: a delay queue's keys, and the changes that other queues' scripts make to it too.

local function delayKeys(prefix)
  return {
    due = prefix .. ':due', -- sorted set: task by due time
    leases = prefix .. ':leases', -- sorted set: running task by the end of its lease
    owners = prefix .. ':owners', -- hash: running task to its lease's token
    next = prefix .. ':next', -- sorted set: running task by the due time of its next run
    cancelled = prefix .. ':cancelled', -- set: running tasks that must not come back
  }
end

local ZADD_FLAGS = { replace = 'CH', ifAbsent = 'NX', earlier = 'LT' }

-- A running task is scheduled in `next`, so that no second consumer can claim it meanwhile.
local function scheduleTask(keys, channel, task, dueUs, mode)
  if redis.call('HEXISTS', keys.owners, task) == 1 then
    redis.call('ZADD', keys.next, ZADD_FLAGS[mode], digits(dueUs), task)
    return
  end
  local headUs = lowestScore(keys.due)
  redis.call('ZADD', keys.due, ZADD_FLAGS[mode], digits(dueUs), task)
  if not headUs or dueUs < headUs then
    redis.call('PUBLISH', channel, digits(math.max(0, dueUs - nowUs) / 1000))
  end
end

local function cancelTask(keys, task)
  redis.call('ZREM', keys.due, task)
  redis.call('ZREM', keys.next, task)
  if redis.call('HEXISTS', keys.owners, task) == 1 then
    redis.call('SADD', keys.cancelled, task)
  end
end
