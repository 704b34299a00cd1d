-- A server as `serve` and `play --host` run it: with a log, and with a seat for whoever is at the window.

local command_options = require "yomp.net.command_options"
local yomp = require "yomp"

---Seconds. Without a script, a player who has fallen for this long is put back where it joined.
local LONGEST_FALL = 6
---The number of the player who has no connection.
local HOST = 0

---@class yomp.Hosting
---@field server yomp.Server
---@field world yomp.World
---@field address string
---@field host? yomp.Player
---@field game yomp.Game The script's. The server itself has only the hooks that log.
---@field script? string
---@field log fun(line: string)
---@field last_tick number
---@field falls table<yomp.Player, integer> Ticks so far.
local Hosting = {}
Hosting.__index = Hosting

---@param format string
---@param ... any
function Hosting:say(format, ...)
  -- Terminals also obey the controls from U+0080 to U+009F.
  self.log((format:format(...):gsub("%c", "?"):gsub("\194[\128-\159]", "?")))
end

---Runs a function. An error in it is blamed on the script's line, if the script was running.
---@param work function
---@param ... any
---@return any
function Hosting:guard(work, ...)
  local finished, result = xpcall(work, function(problem)
    local message = tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
    for level = 2, message:find "^[^\n]-:%d+: " and 0 or math.huge do
      local frame = debug.getinfo(level, "Sl")
      if not frame then break end
      if self.script and frame.source == "@" .. self.script then
        return ("%s:%d: %s"):format(self.script, frame.currentline, message)
      end
    end
    return message
  end, ...)
  if not finished then error(result, 0) end
  return result
end

---A wish that cannot be met, as for a weapon whose file is broken, must not stop the others' game.
---@param player yomp.Player
---@return false?
function Hosting:welcome(player)
  local server, hook = self.server, self.game.join
  local changes = hook and hook(server, player)
  if not server:connection(player) then return nil end
  if changes ~= false and not player.hero then
    local spawned, raised = pcall(server.spawn, server, player, changes)
    if not spawned then
      local problem = tostring(raised):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
      if changes and not problem:find "^[^\n]-:%d+: " then
        local line = debug.getinfo(hook --[[@as function]]).linedefined
        error(("%s:%d: %s"):format(self.script, line, problem), 0)
      end
      if player.number == HOST then error(problem, 0) end
      self:say("player %d cannot be spawned: %s", player.number, problem)
      server:kick(player, "the server cannot load that character or weapon")
      return nil
    end
  end
  local hero = player.hero
  if player.number ~= HOST then
    local role = hero and ("as %s with %s"):format(hero.character, hero.weapon) or "to watch"
    self:say("player %d joined %s", player.number, role)
  end
  return false
end

---Lets the script's hooks treat the one at the window as a player.
---@param wish yomp.SpawnOptions
function Hosting:seat(wish)
  ---@type any
  local server = self.server
  local host, shared = { number = HOST, wish = wish }, getmetatable(server)
  function server.assign(_, player, hero)
    if player ~= host then return shared.assign(server, player, hero) end
    host.hero = hero
  end
  function server.connection(_, player)
    if player ~= host then return shared.connection(server, player) end
    return { round_trip = 0, bytes_sent = 0, missed_inputs = 0 }
  end
  function server.emit(_, name, data, options)
    -- To the engine, its number means everyone.
    if not options or options.to ~= host then shared.emit(server, name, data, options) end
  end
  self.host, server.players[1] = host, host
  self:guard(self.welcome, self, host)
end

---The first half of a tick: packets, the world's step, and joins and leaves.
function Hosting:step() self:guard(self.server.step, self.server) end

---@param self yomp.Hosting
local function catch_fallers(self)
  for _, player in ipairs(self.server.players) do
    local hero = player.hero
    local falls = hero and hero.mode == "air" and hero.velocity:dot(self.world:gravity(hero.position)) > 0
    self.falls[player] = falls and (self.falls[player] or 0) + 1 or 0
    if hero and self.falls[player] > LONGEST_FALL * self.world.hz then
      hero:teleport(player.wish.at or { 0, 0, 0 })
      self.falls[player] = 0
    end
  end
end

---@param self yomp.Hosting
local function run_hooks(self)
  for _, event in ipairs(self.world:events()) do
    if event.name == "hook_failed" and not self.host then self:say("hook failed: %s", event.detail) end
    if self.game.event then self.game.event(self.server, event) end
  end
  if self.game.tick then self.game.tick(self.server) end
  if not self.script then catch_fallers(self) end
end

---The second half, which takes the world's events. A window looks at them in between.
---@return integer hero The id of the host's character, or 0.
---@return boolean over
function Hosting:judge()
  self:guard(run_hooks, self)
  local hero = self.host and self.host.hero
  return hero and hero.id or 0, self.world.tick >= self.last_tick
end

---Tells the players, and finishes the recording.
---@return string? problem
function Hosting:close()
  self.server:close()
  local _, problem = self.world:stop_recording()
  self.world:close()
  return problem
end

---@param map string
---@param options table<string, any> With its numbers read.
---@param log fun(line: string)
---@param wish? yomp.SpawnOptions The host's, if there is one.
---@return yomp.Hosting
return function(map, options, log, wish)
  local secret, world = command_options.secret(options), yomp.world { map = map, hz = options.hz }
  local self = setmetatable({ world = world, script = options.script, log = log }, Hosting)
  self.falls = setmetatable({}, { __mode = "k" })
  self.last_tick = (options.seconds or math.huge) * world.hz
  local server = self:guard(yomp.server, world, {
    script = options.script,
    bind = options.bind,
    port = options.port,
    secret = secret,
    max_players = options["max-players"],
  })
  self.server, self.game = server, server.game
  server.game = {
    join = function(_, player) return self:welcome(player) end,
    leave = function(_, player, reason)
      self:say("player %d left%s", player.number, reason == "left" and "" or (" (%s)"):format(reason))
      return self.game.leave and self.game.leave(server, player, reason)
    end,
  }
  if wish then
    for _, marker in ipairs(world:markers()) do
      wish.at = wish.at or marker == "start" and marker or nil
    end
    self:seat(wish)
  end
  if options.record then world:record(options.record) end
  self.address = ("%s:%d"):format(options.bind or "127.0.0.1", server.port)
  self:say("listening on %s: %s at %g Hz%s", self.address, map, world.hz, secret and ", with a secret" or "")
  return self
end
