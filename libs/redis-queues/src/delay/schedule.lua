#!lua
-- KEYS: the queue's prefix    ARGV: wake channel, JSON [[task, delayMs, mode], ...]

local keys = delayKeys(KEYS[1])
for _, entry in ipairs(cjson.decode(ARGV[2])) do
  scheduleTask(keys, ARGV[1], entry[1], nowUs + entry[2] * 1000, entry[3])
end
