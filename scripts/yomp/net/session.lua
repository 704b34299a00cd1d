-- A server and its clients in one process, over a seeded simulated link.

local client = require "yomp.net.client"
local keys_of = require "yomp.keys_of"
local server = require "yomp.net.server"
local sort_options = require "yomp.net.options"

---Those of a world, a server, a client, a link and a spawn, and:
---@class yomp.SessionOptions: yomp.WorldOptions, yomp.ServerOptions, yomp.Link
---@field clients? integer 1 by default.
---@field character? string|table
---@field weapon? string|table

---@class yomp.Session
---@field server yomp.World The truth.
---@field host yomp.Server
---@field clients yomp.Client[]
---@field options table Those that its clients take, unless they are given others.
---@field spawns table<yomp.Client, yomp.SpawnOptions>
local Session = {}
Session.__index = Session

local LINK = { "delay", "jitter", "loss", "duplication", "reordering" }
local SPAWN = { "character", "weapon", "at", "yaw", "team", "collide", "pose" }
local CLIENT_PARTS = { link = LINK, spawn = SPAWN, engine = client.KEYS, world = { "map", "dir" } }

-- Seconds that a client has to join, and then to find its lead over the server.
local JOINING, SETTLING = 30, 1
local MOST_CLIENTS = 256

---Runs whole ticks of the server, and as much time on each client.
---@param ticks? integer
function Session:step(ticks)
  if ticks ~= nil and (type(ticks) ~= "number" or ticks < 0 or ticks % 1 ~= 0) then
    error("the number of ticks must be a whole number", 2)
  end
  local seconds = 1 / self.server.hz
  for _ = 1, ticks or 1 do
    for _, each in ipairs(self.clients) do
      if not each.closed then each:advance(seconds) end
    end
    self.host:step()
  end
end

---@param self yomp.Session
---@param options? table
---@return yomp.Client
local function call(self, options)
  local own = sort_options(options, "session:join", CLIENT_PARTS)
  for part, keys in pairs(CLIENT_PARTS) do
    for _, key in ipairs(keys) do
      if own[part][key] == nil then own[part][key] = self.options[key] end
    end
  end
  -- A profile that is given as a table is in no folder, so it can only be sent.
  if own.engine.accept_profiles == nil then
    own.engine.accept_profiles = type(own.spawn.character) == "table" or type(own.spawn.weapon) == "table"
  end
  own.engine.link = own.link
  own.engine.seed = ((self.options.seed or 1) * (MOST_CLIENTS + 1) + #self.clients) % 2 ^ 31
  own.world.hz = self.server.hz
  local new = client.open(require("yomp").world(own.world), own.engine, self.host)
  self.clients[#self.clients + 1], self.spawns[new] = new, own.spawn
  return new
end

---@param self yomp.Session
---@param new yomp.Client
local function wait_for(self, new)
  local limit = self.server.tick + JOINING * self.server.hz
  while new.phase == "joining" and self.server.tick < limit do
    self:step()
  end
  if new.phase == "playing" then return end
  local why = new.message or ("no answer in %d s"):format(JOINING)
  self.spawns[new] = nil
  for index = #self.clients, 1, -1 do
    if self.clients[index] == new then table.remove(self.clients, index) end
  end
  new.world:close()
  error("the client cannot join: " .. why, 0)
end

---Adds a client, and runs until it plays and its clock has settled.
---@param options? table Those of a client, a link and a spawn, where they differ from the session's.
---@return yomp.Client
function Session:join(options)
  local new = call(self, options)
  wait_for(self, new)
  self:step(math.ceil(SETTLING * self.server.hz))
  return new
end

---Replaces every client's link. What is left out is perfect.
---@param link yomp.Link
function Session:link(link)
  for _, each in ipairs(self.clients) do
    if not each.closed then each:link(link) end
  end
end

---Reloads the server's world. The clients follow.
---@return true?
---@return string? problem
function Session:reload() return self.server:reload() end

function Session:close()
  for _, each in ipairs(self.clients) do
    each:close()
    each.world:close()
  end
  self.host:close()
end

local session = {}

---@param options? yomp.SessionOptions
---@param make_world? fun(options: yomp.WorldOptions): yomp.World
---@param made? fun(session: yomp.Session) Called before any client joins.
---@return yomp.Session
function session.new(options, make_world, made)
  local parts = {
    world = { "map", "hz", "seed", "threads", "dir", "record" },
    server = server.KEYS,
    own = { "clients", "script" },
    link = LINK,
    spawn = SPAWN,
    engine = client.KEYS,
  }
  local sorted = sort_options(options, "yomp.session", parts)
  local count = sorted.own.clients or 1
  if type(count) ~= "number" or count < 0 or count > MOST_CLIENTS or count % 1 ~= 0 then
    error(("clients must be a whole number from 0 to %d"):format(MOST_CLIENTS), 0)
  end
  local self = setmetatable({ clients = {}, spawns = {}, options = {} }, Session)
  for _, key in ipairs(keys_of(options or {})) do
    self.options[key] = (options --[[@as table]])[key]
  end
  self.server = (make_world or require("yomp").world)(sorted.world)
  sorted.server.in_process = true
  sorted.server.max_players = sorted.server.max_players or MOST_CLIENTS
  self.host = server.open(self.server, sorted.server, sorted.own.script, function(player)
    for _, each in ipairs(self.clients) do
      if not each.closed and each.player == player.number then return self.spawns[each] end
    end
    return {}
  end)
  if made then made(self) end
  -- One after another, so that their ids and places are in order on any link.
  for _ = 1, count do
    wait_for(self, call(self))
  end
  self:step(count > 0 and math.ceil(SETTLING * self.server.hz) or 0)
  self.server:events()
  for _, each in ipairs(self.clients) do
    each.world:events()
  end
  return self
end

return session
