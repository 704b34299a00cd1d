-- Messages between the runner and a worker. They share a pipe with all that the worker prints, which so stays
-- in order with them.

local keys_of = require "yomp.keys_of"
local process = require "yomp.process"

---No text that a scenario prints by accident looks like this.
local MARK = "\0\255yomp message\254\0"
local SIZE_DIGITS = 10

---@class yomp.Channel
---@field reads integer
---@field writes integer
---@field private pending string
local Channel = {}
Channel.__index = Channel

---@param value any
---@param parts string[]
---@return string[] parts
local function encode(value, parts)
  if type(value) == "table" then
    parts[#parts + 1] = "{"
    for _, key in ipairs(keys_of(value)) do
      parts[#parts + 1] = type(key) == "string" and ("[%q]="):format(key) or ("[%d]="):format(key)
      encode(value[key], parts)
      parts[#parts + 1] = ","
    end
    parts[#parts + 1] = "}"
  else
    parts[#parts + 1] = type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  return parts
end

---@param reads integer
---@param writes integer
---@return yomp.Channel
function Channel.open(reads, writes)
  return setmetatable({ reads = reads, writes = writes, pending = "" }, Channel)
end

---@param message table Of plain data.
function Channel:send(message)
  local text = table.concat(encode(message, { "return " }))
  process.write(self.writes, MARK .. ("%0" .. SIZE_DIGITS .. "d"):format(#text) .. text)
end

---Waits for more bytes.
---@return boolean open
function Channel:fill()
  local bytes = process.read(self.reads)
  self.pending = self.pending .. (bytes or "")
  return bytes ~= nil
end

---@return string printed What came before the next message.
---@return table? message Nil until all of it has come.
function Channel:take()
  local pending = self.pending
  local start = pending:find(MARK, 1, true)
  local printed = pending:sub(1, start and start - 1 or math.max(#pending - #MARK, 0))
  local body = start and start + #MARK + SIZE_DIGITS
  local size = body and #pending >= body and tonumber(pending:sub(body - SIZE_DIGITS, body - 1))
  if not (body and size) or #pending < body + size - 1 then
    self.pending = pending:sub(#printed + 1)
    return printed
  end
  self.pending = pending:sub(body + size)
  return printed, assert(load(pending:sub(body, body + size - 1), "=message", "t", {}))()
end

---@return table? message Nil if the other end has gone.
function Channel:receive()
  repeat
    local _, message = self:take()
    if message then return message end
  until not self:fill()
  return nil
end

---@return string printed The last of it.
function Channel:close()
  process.close(self.reads)
  process.close(self.writes)
  return self.pending:sub(1, (self.pending:find(MARK, 1, true) or 0) - 1)
end

return Channel
