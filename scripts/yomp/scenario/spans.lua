-- Expectations about a span of time, which are checked after each of its ticks.

local core = require "yomp.core"
local did_you_mean = require("yomp.wording").did_you_mean
local event_names = require "yomp.scenario.event_names"
local explain = require "yomp.scenario.explain"
local keys_of = require "yomp.keys_of"
local subjects = require "yomp.scenario.subjects"
local values = require "yomp.scenario.values"
local watch = require "yomp.scenario.watch"

local show = values.show

---@class yomp.Test
local Test = require "yomp.scenario.test"

---Seconds to wait, or a function that lets time pass in any way.
---@alias yomp.Span number|function

---The verdicts of `why` that say that a rule is taking effect.
local IN_EFFECT = {
  ["is running"] = true,
  ["started and ended"] = true,
  ["has led to this state"] = true,
  ["is the state"] = true,
  ["is open"] = true,
  ["is in force"] = true,
}

---A span with no tick in it would pass any check.
---@param t yomp.Test
---@param who yomp.Subject
---@param span yomp.Span
---@param observer yomp.Observer
local function observe(t, who, span, observer)
  local world, ticked = subjects.resolve(who), false
  local function on_tick(events)
    ticked = true
    observer(events)
  end
  watch.during(world, on_tick, function()
    if type(span) == "function" then return span() end
    t:wait(who, span)
  end)
  if not ticked then t:fail "no tick passed in the span" end
end

---@param why? string
---@return string
local function after_a_line(why) return why and "\n" .. why or "" end

---@param who yomp.Subject
---@param condition string|function
---@param span yomp.Span
function Test:always(who, condition, span)
  local wanted = subjects.condition(who, condition)
  observe(self, who, span, function()
    if not wanted.holds() then self:fail(("wanted always %s%s"):format(wanted.text, wanted.account())) end
  end)
end

---@param who yomp.Subject
---@param condition string|function
---@param span yomp.Span
function Test:never(who, condition, span)
  local feared = subjects.condition(who, condition)
  observe(self, who, span, function()
    if feared.holds() then self:fail(("wanted never %s%s"):format(feared.text, feared.account())) end
  end)
end

---The states of the animation graph over a span are exactly these, from the one that it is in.
---@param hero yomp.Character
---@param wanted string[]
---@param span yomp.Span
function Test:states(hero, wanted, span)
  local known = keys_of(subjects.character(hero).weights)
  for _, state in ipairs(wanted) do
    if not hero.weights[state] then
      error(("unknown state '%s'%s"):format(state, core.hint(state, known)), 0)
    end
  end
  local found = {}
  local function refuse(missing)
    local why = after_a_line(missing and explain.state(hero, missing))
    self:fail(("wanted the states %s, found %s%s"):format(show(wanted), show(found), why))
  end
  local function look()
    if hero.state == found[#found] then return end
    found[#found + 1] = hero.state
    if hero.state ~= wanted[#found] then refuse(wanted[#found]) end
  end
  look()
  observe(self, hero, span, look)
  if #found < #wanted then refuse(wanted[#found + 1]) end
end

---@param event yomp.Event
---@param wanted table
---@return table? part The event's values for the keys that are wanted.
local function part_of(event, wanted)
  local part = { name = event.name }
  for _, key in ipairs(keys_of(wanted)) do
    part[key] = event[key]
  end
  return part
end

---@param list table[]
---@return string
local function show_events(list)
  local parts = {}
  for index, event in ipairs(list) do
    parts[index] = #keys_of(event) == 1 and event.name or event
  end
  return show(parts)
end

---The subject's events that have any of these names are exactly these, in order.
---@param who yomp.Subject
---@param list (string|table)[] Names, or tables of the fields to compare, with `name` among them.
---@param span? yomp.Span Without it, those that have not been read. They stay unread.
function Test:emits(who, list, span)
  local world, hero = subjects.resolve(who)
  local wanted, named, found, refusals, others = {}, {}, {}, {}, {}
  for index, item in ipairs(type(list) == "table" and list or { list }) do
    wanted[index] = type(item) == "table" and item or { name = item }
    named[wanted[index].name or error("each event that is wanted needs a name", 0)] = true
  end
  if not wanted[1] then error("t:emits needs at least one event; t:never_emits expects none", 0) end
  local function look(events)
    for _, event in ipairs(events) do
      local own = not hero or event.character == hero.id
      if own and named[event.name] then found[#found + 1] = part_of(event, wanted[#found + 1] or {}) end
      if own and not named[event.name] then others[event.name] = true end
      -- The cause of a refusal may be gone by the end.
      if own and hero and span and event.name == "refused" then
        refusals[event.subject] = refusals[event.subject] or explain.rules(hero, { event.subject })
      end
    end
  end
  if span then observe(self, who, span, look) end
  if not span then look(watch.peek(world)) end
  if values.same(found, wanted) then return end
  local first, whys = 1, {}
  while values.same(found[first], wanted[first]) do
    first = first + 1
  end
  for _, rule in ipairs(hero and wanted[first] and explain.sources(hero, wanted[first].name) or {}) do
    whys[#whys + 1] = after_a_line(refusals[rule] or explain.rules(hero --[[@as yomp.Character]], { rule }))
  end
  local message = ("wanted the events %s, found %s"):format(show_events(wanted), show_events(found))
  local meant = wanted[first] and not whys[1] and core.nearest(wanted[first].name, keys_of(others))
  self:fail(message .. did_you_mean(meant) .. table.concat(whys))
end

---@param who yomp.Subject
---@param name string
---@param span yomp.Span
function Test:never_emits(who, name, span)
  local world, hero = subjects.resolve(who)
  if type(name) ~= "string" then error("t:never_emits takes the name of one event", 0) end
  local meant = event_names.meant(hero and { hero } or world:characters(), name)
  if meant then error(("no rule emits the event '%s'%s"):format(name, did_you_mean(meant)), 0) end
  observe(self, who, span, function(events)
    for _, event in ipairs(events) do
      if event.name == name and (not hero or event.character == hero.id) then
        local why = hero and explain.rules(hero, explain.sources(hero, name))
        self:fail(("wanted no event %s, found one%s"):format(show(name), after_a_line(why)))
      end
    end
  end)
end

---The engine's jump has an event, and its gate is open long before.
---@param hero yomp.Character
---@param rule string
---@param events yomp.Event[]
---@return boolean in_effect
---@return string why
---@return boolean refused
local function standing_of(hero, rule, events)
  local why, in_effect, refused = hero:why(rule), false, false
  for verdict in ("\n" .. why):gmatch "\n%S+ ([%a ]+) at tick %d" do
    in_effect = in_effect or rule ~= "jump" and IN_EFFECT[verdict] or false
  end
  for _, event in ipairs(events) do
    if event.character == hero.id then
      in_effect = in_effect or rule == "jump" and event.name == "jump"
      refused = refused or event.name == "refused" and event.subject == rule
    end
  end
  return in_effect, why, refused
end

---@param hero yomp.Character
---@param rule string
local function refuse_triggers(hero, rule)
  for _, trigger in ipairs(subjects.character(hero):rules().triggers) do
    if trigger.name == rule then
      error(("'%s' is a trigger, which leaves no trace: expect its event or its vars"):format(rule), 0)
    end
  end
end

---After some tick of the span: an action runs, a transition has been taken, a modifier is in force, a gate is
---open, or the character has jumped.
---@param hero yomp.Character
---@param rule string
---@param span yomp.Span
function Test:fires(hero, rule, span)
  refuse_triggers(hero, rule)
  local fired, refusal = false, nil
  observe(self, hero, span, function(events)
    if fired then return end
    local in_effect, why, refused = standing_of(hero, rule, events)
    fired, refusal = in_effect, refusal or refused and why or nil
  end)
  if not fired then self:fail(("wanted %s to fire\n%s"):format(rule, refusal or hero:why(rule))) end
end

---@param hero yomp.Character
---@param rule string
---@param span yomp.Span
function Test:never_fires(hero, rule, span)
  refuse_triggers(hero, rule)
  observe(self, hero, span, function(events)
    local in_effect, why = standing_of(hero, rule, events)
    if in_effect then self:fail(("wanted %s never to fire\n%s"):format(rule, why)) end
  end)
end
