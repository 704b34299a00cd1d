-- Plays one case against the invariants.

local content = require "yomp.search.content"
local inputs = require "yomp.search.inputs"
local probes = require "yomp.fuzz.probes"

---@class yomp.FuzzCase
---@field map? string|table
---@field hz? number
---@field character? string|table
---@field weapon? string|table
---@field at? string|yomp.Point
---@field ticks integer
---@field inputs yomp.Input[]

---@class yomp.Breach
---@field invariant string
---@field message string
---@field tick integer

---@class yomp.FuzzRun
---@field world yomp.World
---@field hero yomp.Character
---@field invariants yomp.Invariants
---@field start string A snapshot.
---@field memories table[]
---@field kits table<string, table> Rules by weapon, which are slow to read.
---@field breach? yomp.Breach
local Run = {}
Run.__index = Run

---@return table
function Run:rules()
  local weapon = self.hero.weapon
  self.kits[weapon] = self.kits[weapon] or self.hero:rules()
  return self.kits[weapon]
end

---@param invariant string
---@param message string
function Run:report(invariant, message)
  self.breach = self.breach or { invariant = invariant, message = message, tick = self.world.tick }
end

function Run:step()
  self.world:step()
  local watch = { events = self.world:events(), rules = self:rules() }
  for index, invariant in ipairs(self.invariants.each_tick) do
    watch.memory = self.memories[index]
    local finished, holds, why = pcall(invariant.check, self.hero, watch)
    if not finished then return self:report(invariant.name, content.plain(holds)) end
    if holds == false then return self:report(invariant.name, tostring(why or "it returned false")) end
  end
end

---@param case yomp.FuzzCase
function Run:play(case)
  local world, index, halfway = self.world, 1, nil
  for tick = 0, case.ticks - 1 do
    if tick == math.floor(case.ticks / 2) then halfway = { snapshot = world:snapshot(), index = index } end
    index = inputs.give(self.hero, case.inputs, index, tick)
    self:step()
    if self.breach then return end
  end
  if not (halfway and self.invariants.at_end.replay) then return end
  local hash, ending = world:hash(), world:snapshot()
  world:restore(halfway.snapshot)
  local from = world.tick
  index = halfway.index
  for tick = from, case.ticks - 1 do
    index = inputs.give(self.hero, case.inputs, index, tick)
    world:step()
  end
  world:events()
  if world:hash() == hash then return end
  local first = world:differences(ending)[1]
  local detail = first and (": %s is %s, and was %s"):format(first.field, first.here, first.there) or ""
  self:report("replay", ("a restore to tick %d played out differently%s"):format(from, detail))
end

---Asks the same of a character that has just spawned and been given no input: what is so then is by design.
---@param question fun(): any
---@return any
function Run:when_fresh(question)
  return probes.aside(self.world, function()
    self.world:restore(self.start)
    self.world:step(math.ceil(self.world.hz))
    return question()
  end)
end

---@param slot string A swap may have taken it away.
---@return string?
function Run:action_in(slot)
  local known, action = pcall(self.hero.action, self.hero, slot)
  return known and action or nil
end

function Run:wait_for_slots()
  local world = self.world
  local taken, deadline = { unpack(self:rules().slots) }, world.tick + probes.PATIENCE * world.hz
  while taken[1] and world.tick < deadline and not self.breach do
    self:step()
    for index = #taken, 1, -1 do
      if not self:action_in(taken[index]) then table.remove(taken, index) end
    end
  end
  for _, slot in ipairs(self.invariants.at_end.slots and not self.breach and taken or {}) do
    local action, phase = self.hero:action(slot)
    if self:when_fresh(function() return self:action_in(slot) end) ~= action then
      local message = "%s still holds the slot %s, in its phase %s, %d s after every button was let go"
      self:report("slots", message:format(action, slot, phase, probes.PATIENCE))
    end
  end
end

function Run:try_to_move()
  local hero, world = self.hero, self.world
  local function can_move() return probes.can_move(hero) end
  local function can_move_later()
    world:step(math.ceil(probes.PATIENCE * world.hz))
    return can_move()
  end
  if not can_move() and not probes.aside(world, can_move_later) and self:when_fresh(can_move) then
    self:report("stuck", ("no direction or jump moves it from %s"):format(hero.position))
  end
end

---@param world yomp.World At tick 0, and empty.
---@param case yomp.FuzzCase
---@param invariants yomp.Invariants
---@param kits? table Kept from an earlier run of the same character.
---@param pose? boolean
---@return yomp.Breach?
return function(world, case, invariants, kits, pose)
  local hero =
    world:spawn { character = case.character, weapon = case.weapon, at = case.at, pose = pose == true }
  local run = { world = world, hero = hero, invariants = invariants, memories = {}, kits = kits or {} }
  setmetatable(run, Run).start = world:snapshot()
  for index in ipairs(invariants.each_tick) do
    run.memories[index] = {}
  end
  local first_buttons = run:rules().buttons
  run:play(case)
  if run.breach then return run.breach end
  probes.let_go(hero, first_buttons)
  probes.let_go(hero, run:rules().buttons)
  run:wait_for_slots()
  if not run.breach and invariants.at_end.stuck then run:try_to_move() end
  return run.breach
end
