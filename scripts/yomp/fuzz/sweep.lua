-- Starts every action on every tick of every other, and checks that nothing is gained or left stuck.

local checked = require "yomp.search.options"
local new_subject = require "yomp.fuzz.subject"
local probes = require "yomp.fuzz.probes"
local yomp = require "yomp"

local MAP = {
  { kind = "box", size = { 200, 1, 200 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "lever", at = { 0, 1, -1 } },
}

---@class yomp.SweepOptions
---@field character? string|table
---@field weapon? string|table
---@field map? string|table
---@field at? string|yomp.Point
---@field dir? string
---@field hz? number
---@field patience? number Seconds within which it must be idle again.
---@field prepare? fun(hero: yomp.Character)
---@field causes? table<string, fun(hero: yomp.Character)> What starts an action, besides its button.
---@field supplies? string[] Vars whose sum may not rise.
---@field spent_by? string[] Events that each use one of them. With these, the sum must be exact.
---@field check? fun(hero: yomp.Character): boolean?, string?

---@class yomp.Swept
---@field cases integer
---@field unstarted string[] Actions that it found no way to start.
---@field lasting string[] Actions that change how the character moves for good, even when left to finish.

---@type table<string, yomp.OptionRule>
local OPTIONS = {
  character = { "string or table" },
  weapon = { "string or table" },
  map = { "string or table", default = MAP },
  at = { "string or table" },
  dir = { "string" },
  hz = { "number", default = 20 },
  patience = { "number", default = probes.PATIENCE, low = 1, high = 3600 },
  prepare = { "function" },
  causes = { "table", default = {} },
  supplies = { "table" },
  spent_by = { "table" },
  check = { "function" },
}

---Plays each action alone.
---@param subject yomp.SweepSubject
---@param swept yomp.Swept
---@return table[] actions Those that start, each with the movement that it `leaves`.
local function survey(subject, swept)
  local actions = {}
  for _, action in ipairs(subject.rules.actions) do
    if subject:begin(action) then
      subject:each_tick_of(action, function() end)
      subject:settle()
      actions[#actions + 1], action.leaves = action, subject:lasting_movement()
      if action.leaves ~= subject.free then table.insert(swept.lasting, action.name) end
    else
      table.insert(swept.unstarted, action.name)
    end
  end
  return actions
end

---@param subject yomp.SweepSubject
---@param first table The action that is running.
---@param second table
---@param spent integer Supplies used so far.
---@return string? problem
local function cut_in(subject, first, second, spent)
  local options = subject.options
  subject:cue(second)
  subject.world:step(subject.hold)
  subject:let_go(first)
  subject:let_go(second)
  local problem = subject:settle()
  if problem then return problem end
  local total = subject:supplies() + spent + subject:spent()
  if total > subject.stock or options.spent_by and total ~= subject.stock then
    local sum = table.concat(options.supplies, " + ") .. (options.spent_by and " + those spent" or "")
    return ("%s went from %s to %s"):format(sum, subject.stock, total)
  end
  local found = subject:lasting_movement()
  if found ~= subject.free and found ~= first.leaves and found ~= second.leaves then
    return ("it is left with %s, and began with %s"):format(found, subject.free)
  end
  if not options.check then return nil end
  local holds, why = options.check(subject.hero)
  return holds == false and tostring(why or "the check returned false") or nil
end

---Plays the one case again in a world of the scenario's, so that it leaves a short recording.
---@param t yomp.Test
---@param options table
---@param first table
---@param second table
---@param at integer
local function play_for_recording(t, options, first, second, at)
  local subject =
    new_subject(t:world { map = options.map, hz = options.hz, dir = options.dir, seed = 1 }, options, true)
  subject:begin(first)
  subject:each_tick_of(first, function(tick)
    if tick == at then cut_in(subject, first, second, 0) end
    return tick == at
  end)
end

---What `t:sweep_interrupts` does.
---@param t yomp.Test
---@param given? yomp.SweepOptions
---@return yomp.Swept
return function(t, given)
  local options = checked("sweep_interrupts", given, OPTIONS)
  local world = yomp.world { map = options.map, hz = options.hz, dir = options.dir }
  local subject, swept = new_subject(world, options, false), { cases = 0, unstarted = {}, lasting = {} }
  local actions = survey(subject, swept)
  for _, first in ipairs(actions) do
    local spent = 0
    subject:begin(first)
    subject:each_tick_of(first, function(tick)
      spent = spent + subject:spent()
      local moment = world:snapshot()
      for _, second in ipairs(actions) do
        local problem = cut_in(subject, first, second, spent)
        if problem then
          play_for_recording(t, options, first, second, tick)
          error(("%s on tick %d of %s: %s"):format(second.name, tick, first.name, problem), 0)
        end
        swept.cases = swept.cases + 1
        world:restore(moment)
        world:events()
      end
    end)
  end
  world:close()
  if swept.cases == 0 then error("sweep_interrupts could start no action", 0) end
  return swept
end
