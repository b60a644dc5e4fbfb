-- Include: Redis's clock, and commands that gather many members into one call.

local clock = redis.call('TIME')
local nowUs = clock[1] * 1000000 + clock[2]

-- Lua's own conversion keeps 14 digits, too few for microseconds.
local function digits(number)
  return string.format('%d', number)
end

local function gather(command, key)
  return { command, key }
end

local function add(gathered, first, second)
  local length = #gathered
  gathered[length + 1] = first
  gathered[length + 2] = second
end

-- Runs a gathered command unless it is empty, and leaves it empty.
local function send(gathered)
  if #gathered > 2 then
    redis.call(unpack(gathered))
    for index = #gathered, 3, -1 do
      gathered[index] = nil
    end
  end
end

local function lowestScore(key)
  return tonumber(redis.call('ZRANGE', key, '0', '0', 'WITHSCORES')[2])
end
