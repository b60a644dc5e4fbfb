-- Include: Redis's clock, and commands that gather many members into one call.

local nowUs

-- Lua's own conversion keeps 14 digits, too few for microseconds.
local function digits(number)
  return string.format('%d', number)
end

-- Index 0 holds the length: asking Lua for it would be a search each time.
local function gather(command, key)
  return { [0] = 2, command, key, false, false }
end

local function add(gathered, first, second)
  local length = gathered[0]
  gathered[length + 1] = first
  if second == nil then
    gathered[0] = length + 1
  else
    gathered[length + 2], gathered[0] = second, length + 2
  end
end

-- Runs a gathered command unless it is empty, and leaves it empty.
local function send(gathered)
  local length = gathered[0]
  if length > 2 then
    gathered[0] = 2
    return redis.call(unpack(gathered, 1, length))
  end
end

local function lowestScore(key)
  return tonumber(redis.call('ZRANGE', key, '0', '0', 'WITHSCORES')[2])
end

-- Each call:
local clock = redis.call('TIME')
nowUs = clock[1] * 1000000 + clock[2]
