-- The character of an interrupt sweep: starting its actions, and telling what state they left it in.

local probes = require "yomp.fuzz.probes"

local HOLD = 0.4 -- seconds that a button stays down
local LOOK = 0.5 -- seconds between looks, while it waits for the character to be idle
local LONGEST_COMBO = 1 -- seconds in which pressing on must bring a later link

-- What sets off the stock actions that need more than their cue.
---@type table<string, fun(hero: yomp.Character)>
local CAUSES = {
  die = function(hero) hero:hurt(1000) end,
  switch = function(hero) hero:equip(hero.weapon == "knife" and "unarmed" or "knife") end,
  air_stop = function(hero) hero:teleport(hero.position + hero.up) end,
  clear = function(hero)
    if hero.vars.jammed ~= nil then hero.vars.jammed = true end
  end,
}

---@class yomp.SweepSubject
---@field options table Of the sweep.
---@field world yomp.World
---@field hero yomp.Character
---@field rules table
---@field weapon string
---@field idle string A snapshot.
---@field hold integer Ticks that a button stays down.
---@field slots string[] Those that are free when it is idle.
---@field free string What `movement` gives when it is idle.
---@field stock number What `supplies` gives then.
---@field longest_modifier number
local Subject = {}
Subject.__index = Subject

---@param action table
---@return string?
local function button_of(action) return action.on.press or action.on.hold or action.on.release end

---@param action table
function Subject:cue(action)
  local hero, button = self.hero, button_of(action)
  local cause = self.options.causes[action.name] or CAUSES[action.name]
  if cause then
    cause(hero)
  elseif action.on.event == "hit" then
    hero:hurt(1)
  elseif action.on.event then
    hero:send(action.on.event)
  end
  if not button then return end
  hero:input { [button] = true }
  hero:press(button)
  if not action.on.release then return end
  self.world:step()
  self:let_go(action)
end

---@param action table
function Subject:let_go(action)
  local button = button_of(action)
  if button then self.hero:input { [button] = false } end
end

---@param action table
---@return boolean
function Subject:is_running(action)
  return self.hero.weapon == self.weapon and self.hero:action(action.slot) == action.name
end

---Runs the first tick of an action, from idle. A later link of a combo is pressed for until it comes.
---@param action table
---@return boolean started
function Subject:begin(action)
  self.world:restore(self.idle)
  self.world:events()
  for _ = 0, action.after[1] and LONGEST_COMBO * self.world.hz or 0 do
    self:cue(action)
    self.world:step()
    if self:is_running(action) then return true end
  end
  local seconds = 0
  for _, phase in ipairs(action.phases) do
    seconds = seconds + (not phase.wait_while and tonumber(phase.seconds or 0) or math.huge)
  end
  return seconds <= 1 / self.world.hz -- one so short is never seen running
end

---Plays an action on, and calls `visit` after each of its ticks until that returns something.
---@param action table Just begun.
---@param visit fun(tick: integer): any
function Subject:each_tick_of(action, visit)
  for tick = 1, probes.PATIENCE * self.world.hz do
    if tick == self.hold then self:let_go(action) end
    if visit(tick) then return end
    self.world:step()
    if not self:is_running(action) then break end
  end
  self:let_go(action)
end

---@return number
function Subject:supplies()
  local sum = 0
  for _, name in ipairs(self.options.supplies) do
    sum = sum + (self.hero.vars[name] or 0)
  end
  return sum
end

---@return integer count Of supplies used since it was last called.
function Subject:spent()
  local count = 0
  for _, event in ipairs(self.world:events()) do
    for _, name in ipairs(self.options.spent_by or {}) do
      if event.name == name then count = count + 1 end
    end
  end
  return count
end

---Waits until it is idle, with the weapon that it began with.
---@return string? problem
function Subject:settle()
  local hero, world = self.hero, self.world
  for _ = 1, self.options.patience / LOOK do
    world:step(math.ceil(LOOK * world.hz))
    if hero.weapon ~= self.weapon then
      hero:equip(self.options.weapon or self.weapon)
    elseif not (probes.busy_slot(hero, self.slots) or hero.mode == "air" or world:projectiles()[1]) then
      return nil
    end
  end
  local slot = hero.weapon == self.weapon and probes.busy_slot(hero, self.slots)
  local what = slot and ("%s still holds the slot %s"):format(hero:action(slot), slot) or "it is not at rest"
  return ("%s after %s s"):format(what, self.options.patience)
end

---How it moves, turns, aims and jumps: a stuck lock, tag or modifier would show in one of these.
---@return string
function Subject:movement()
  local hero, world = self.hero, self.world
  return probes.aside(world, function()
    for _, var in ipairs(self.rules.vars) do
      if var.regen > 0 then hero.vars[var.name] = var.max end
    end
    hero:input { move = { 0, 1 }, yaw = 10 }
    world:step()
    local text = ("speed %.3f, facing %.1f, aiming %s"):format(hero.speed, hero.facing, hero.aiming)
    local tags = hero.tags
    for _, tag in ipairs(self.rules.tags) do
      text = tags[tag] and text .. ", " .. tag or text
    end
    hero:press "jump"
    world:step(2)
    return ("%s, jump %.3f"):format(text, hero.velocity:dot(hero.up))
  end)
end

---The same, once every timed modifier has run out.
---@return string
function Subject:lasting_movement()
  local found = self:movement()
  if found == self.free then return found end
  self.world:step(math.ceil(self.longest_modifier * self.world.hz))
  return self:movement()
end

---Aims, and makes room for two rounds.
---@param hero yomp.Character
local function make_ready(hero)
  hero:input { aim = true }
  if probes.rounds(hero) then hero.vars.ammo = math.max(hero.vars.ammo - 2, math.min(hero.vars.ammo, 1)) end
end

---@param world yomp.World
---@param options table
---@param pose boolean
---@return yomp.SweepSubject
return function(world, options, pose)
  local hero =
    world:spawn { character = options.character, weapon = options.weapon, at = options.at, pose = pose }
  local rules, prepare = hero:rules(), options.prepare or make_ready
  local self = { options = options, world = world, hero = hero, rules = rules, weapon = hero.weapon }
  self.hold, self.slots, self.longest_modifier = math.ceil(HOLD * world.hz), {}, 0
  setmetatable(self, Subject)
  for _, name in ipairs(options.supplies or {}) do
    if type(hero.vars[name]) ~= "number" then error(("supplies: there is no var '%s'"):format(name), 0) end
  end
  local counts_rounds = not options.supplies and probes.rounds(hero) and probes.counts_rounds(hero, rules)
  options.supplies = options.supplies or counts_rounds and { "ammo", "reserve" } or {}
  prepare(hero)
  world:step()
  for _, slot in ipairs(rules.slots) do
    if not hero:action(slot) then table.insert(self.slots, slot) end
  end
  for _, modifier in ipairs(rules.modifiers) do
    self.longest_modifier = math.max(self.longest_modifier, tonumber(modifier.seconds) or 0)
  end
  self.idle, self.stock, self.free = world:snapshot(), self:supplies(), self:movement()
  return self
end
