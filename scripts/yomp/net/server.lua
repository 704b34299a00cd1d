-- A server, and the game's rules that a script gives it.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"
local sort_options = require "yomp.net.options"

---@class yomp.Player
---@field number integer
---@field wish yomp.SpawnOptions What it asked to be, at a free place near the start.
---@field hero? yomp.Character

---Each is optional.
---@class yomp.Game
---@field start? fun(server: yomp.Server)
---Returns what to change of its wish, or false to let it watch.
---@field join? fun(server: yomp.Server, player: yomp.Player): (yomp.SpawnOptions|false)?
---Returns true to keep its character.
---@field leave? fun(server: yomp.Server, player: yomp.Player, reason: string): boolean?
---@field tick? fun(server: yomp.Server)
---@field event? fun(server: yomp.Server, event: yomp.Event)

---@class yomp.ServerOptions
---@field script? string|yomp.Game A file that returns the rules, or the rules.
---@field bind? string
---@field port? integer
---@field secret? string
---@field max_players? integer
---@field budget? number
---@field send_rate? number
---@field max_rewind? number
---@field timeout? number
---@field any_weapon? boolean

---@class yomp.Server
---@field world yomp.World
---@field port integer
---@field players yomp.Player[] In the order that they joined.
---@field vars table<string, any> Each assignment is sent to every client.
---@field core any
---@field game yomp.Game
---@field spawning fun(player: yomp.Player): yomp.SpawnOptions
local Server = {}
Server.__index = Server

local server = {}

server.KEYS = { "max_players", "budget", "send_rate", "max_rewind", "timeout", "any_weapon", "secret" }

local HOOKS = { "start", "join", "leave", "tick", "event" }

---@param script string|yomp.Game|nil
---@return yomp.Game
local function load_game(script)
  local game, place = script or {}, "the script"
  if type(script) == "string" then
    local text, problem = core.read_text(script)
    local chunk
    if text then
      chunk, problem = loadstring(text, "@" .. script)
    end
    game, place = (chunk or error(problem, 0))(), script .. ":1"
  end
  if type(game) ~= "table" then error(place .. ": a server's script must return a table of hooks", 0) end
  for _, name in ipairs(keys_of(game)) do
    local known = false
    for _, hook in ipairs(HOOKS) do
      known = known or hook == name
    end
    if not known then
      error(("%s: unknown hook '%s'%s"):format(place, name, core.hint(tostring(name), HOOKS)), 0)
    end
    if type(game[name]) ~= "function" then
      error(("%s: the hook '%s' must be a function"):format(place, name), 0)
    end
  end
  return game
end

---Gives a player a new character, in place of any that it has.
---@param player yomp.Player
---@param options? yomp.SpawnOptions What to change of its wish.
---@return yomp.Character? hero None for one who has left.
function Server:spawn(player, options)
  if not self:connection(player) then return nil end
  local given = {}
  for _, layer in ipairs { player.wish, self.spawning(player), options or {} } do
    for _, key in ipairs(keys_of(layer)) do
      given[key] = layer[key]
    end
  end
  local old, hero = player.hero, self.world:spawn(given)
  self:assign(player, hero)
  if old and self.world:character(old.id) then self.world:despawn(old) end
  return hero
end

---Gives a player a character that is there already, or with none lets it watch.
---@param player yomp.Player
---@param hero? yomp.Character
function Server:assign(player, hero)
  if not self:connection(player) then return end
  self.core:assign(player.number, hero)
  player.hero = hero
end

---@param player yomp.Player
---@param why? string What it is told.
function Server:kick(player, why)
  if self:connection(player) then self.core:kick(player.number, why) end
end

---Raises an event here and at every client.
---@param name string
---@param data? any A number, a string, a boolean, or a table of those.
---@param options? { to?: yomp.Player, character?: any, subject?: string, value?: number, position?: any }
function Server:emit(name, data, options)
  local given = {}
  for _, key in ipairs(keys_of(options or {})) do
    given[key] = (options --[[@as table]])[key]
  end
  if given.to and not self:connection(given.to) then return end
  given.to = given.to and given.to.number
  self.core:emit(name, data, given)
end

---The figures of a player's connection, or nil once it has left.
---@param player yomp.Player
---@return { round_trip: number, bytes_sent: integer, missed_inputs: integer }?
function Server:connection(player)
  for _, figures in ipairs(self.core:players()) do
    if figures.number == player.number then return figures end
  end
end

---@param self yomp.Server
---@param player yomp.Player
local function seat(self, player)
  local join = self.game.join
  local options = join and join(self, player)
  if player.hero then return end
  if options == false then return self:assign(player) end
  local sound, problem
  if options ~= nil and options ~= true and type(options) ~= "table" then
    sound, problem = false, "it must return a table, false or nothing"
  else
    sound, problem = pcall(self.spawn, self, player, options ~= true and options or nil)
  end
  if sound then return end
  local place = join and debug.getinfo(join, "S")
  problem = tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
  error(
    place and ("%s:%d: the hook 'join': %s"):format(place.source:sub(2), place.linedefined, problem)
      or problem,
    0
  )
end

---After a restore to before its character was spawned, a player joins again.
---@param self yomp.Server
---@param number integer
---@param wish yomp.SpawnOptions
local function admit(self, number, wish)
  local index = 1
  while self.players[index] and self.players[index].number ~= number do
    index = index + 1
  end
  local player = self.players[index] or { number = number }
  self.players[index], player.wish, player.hero = player, wish, nil
  if not self:connection(player) then return end
  local seated, problem = pcall(seat, self, player)
  if seated then return end
  self:kick(player, "the server could not give you a character")
  error(problem, 0)
end

---@param self yomp.Server
---@param number integer
---@param reason string
local function see_off(self, number, reason)
  for index, player in ipairs(self.players) do
    if player.number == number then
      table.remove(self.players, index)
      local kept = self.game.leave and self.game.leave(self, player, reason)
      if not kept and player.hero and self.world:character(player.hero.id) then
        self.world:despawn(player.hero)
      end
      return
    end
  end
end

---Runs whole ticks. With an `event` hook, that takes the world's events.
---@param ticks? integer
function Server:step(ticks)
  for _ = 1, ticks or 1 do
    self.core:step()
    for notice in self.core.next_notice, self.core do
      if notice.wish then
        admit(self, notice.player, notice.wish)
      else
        see_off(self, notice.player, notice.reason)
      end
    end
    for _, event in ipairs(self.game.event and self.world:events() or {}) do
      self.game.event(self, event)
    end
    if self.game.tick then self.game.tick(self) end
  end
end

---Tells the players, and leaves the world as it is.
function Server:close() self.core:close() end

---@param world yomp.World
---@param options table For the engine.
---@param script string|yomp.Game|nil
---@param spawning? fun(player: yomp.Player): yomp.SpawnOptions What the host changes of each wish.
---@return yomp.Server
function server.open(world, options, script, spawning)
  local game, values = load_game(script), {}
  local self =
    setmetatable({ world = world, game = game, players = {}, core = core.server(world, options) }, Server)
  self.port, self.spawning = self.core:port(), spawning or function() return {} end
  self.vars = setmetatable({}, {
    __index = values,
    __newindex = function(_, name, value)
      self.core:set(name, value)
      values[name] = value
    end,
  })
  if game.start then game.start(self) end
  return self
end

---@param world yomp.World
---@param options? yomp.ServerOptions
---@return yomp.Server
function server.new(world, options)
  local sorted = sort_options(options, "yomp.server", {
    engine = { "bind", "port", unpack(server.KEYS) },
    game = { "script" },
  })
  return server.open(world, sorted.engine, sorted.game.script)
end

return server
