-- Faults in the animation graph: transitions that never win, and states with no way in or out.

local conditions = require "yomp.check.conditions"
local lists = require "yomp.check.lists"

local states = {}

---The names of the states that a transition leaves.
---@param transition table
---@param rules table
---@return string[]
function states.left_by(transition, rules)
  if transition.from[1] then return transition.from end
  local others = {}
  for _, state in ipairs(rules.states) do
    if state.name ~= transition.to then others[#others + 1] = state.name end
  end
  return others
end

---@param earlier table[]
---@param transition table
---@return table?
local function first_to_beat(earlier, transition)
  for _, rival in ipairs(earlier) do
    if conditions.implies(transition.when, rival.when) then return rival end
  end
end

---By state, the transitions that can win there.
---@param rules table
---@param report yomp.Report
---@return table<string, table[]>
local function working_exits(rules, report)
  local exits = {}
  for _, state in ipairs(rules.states) do
    exits[state.name] = {}
  end
  for _, transition in ipairs(lists.by_priority(rules.transitions)) do
    if conditions.never_holds(transition.when) then
      report(transition, "transition '%s' can never win: its condition is always false")
    else
      local wins, rival = false, nil
      for _, from in ipairs(states.left_by(transition, rules)) do
        rival = first_to_beat(exits[from], transition)
        if not rival then table.insert(exits[from], transition) end
        wins = wins or not rival
      end
      if rival and not wins then
        report(transition, "transition '%s' can never win: '%s' holds too, and comes first", rival)
      end
    end
  end
  return exits
end

---@param rules table
---@param report yomp.Report
function states.examine(rules, report)
  local exits, reached = working_exits(rules, report), {}
  local function reach(name)
    if reached[name] then return end
    reached[name] = true
    for _, transition in ipairs(exits[name]) do
      reach(transition.to)
    end
  end
  reach(rules.animation.start)

  for _, state in ipairs(rules.states) do
    local can_be_left = #rules.states == 1
    for _, transition in ipairs(exits[state.name]) do
      can_be_left = can_be_left or transition.to ~= state.name
    end
    if not reached[state.name] then
      report(state, "state '%s' cannot be reached: no transition leads to it from the start")
    end
    if not can_be_left then report(state, "state '%s' cannot be left: no transition leads out of it") end
  end
end

return states
