-- Replaces an owner's live state if it is still what the caller read.
--
-- KEYS[1]  the Hash of live states
-- ARGV     the owner, the state as read ('' for none), the new state ('' removes it), and, if this
--          starts an overlay's session: the most overlay sessions in all, and for one client
-- Returns  'swapped', 'changed' or 'limited'
local owner, before, after, maxInAll, maxPerClient = unpack(ARGV)

if (redis.call('HGET', KEYS[1], owner) or '') ~= before then
  return 'changed'
end

if maxInAll then
  local client, inAll, ofClient = cjson.decode(after).client, 0, 0
  local fields = redis.call('HGETALL', KEYS[1])
  for at = 1, #fields, 2 do
    local other = fields[at] ~= owner and fields[at]:find('^overlay:') and cjson.decode(fields[at + 1])
    if other and other.session ~= cjson.null then
      inAll = inAll + 1
      ofClient = ofClient + (client and other.client == client and 1 or 0)
    end
  end
  if inAll >= tonumber(maxInAll) or ofClient >= tonumber(maxPerClient) then
    return 'limited'
  end
end

if after == '' then
  redis.call('HDEL', KEYS[1], owner)
else
  redis.call('HSET', KEYS[1], owner, after)
end
return 'swapped'
