-- Faults in actions: those that can never start, and phases that loop without time passing.

local conditions = require "yomp.check.conditions"
local lists = require "yomp.check.lists"

local actions = {}

---@param phase table
---@return boolean
local function has_no_length(phase) return (phase.seconds or 0) == 0 end

---`full` claims `upper` too, so those two keep each other out.
---@param a table
---@param b table
---@return boolean
local function share_a_slot(a, b)
  local body = { upper = true, full = true }
  return a.slot == b.slot or (body[a.slot] and body[b.slot]) == true
end

---@param action table
---@param phase table
---@return boolean
local function cuts_into(action, phase)
  return lists.has(phase.cancel, action.name)
    or (action.priority > phase.priority and (phase.interruptible or action.force))
end

---@param action table
---@param running table
---@return boolean
local function can_start_during(action, running)
  for _, phase in ipairs(running.phases) do
    if cuts_into(action, phase) then return true end
  end
  return not share_a_slot(action, running)
end

---Whether nothing but a slot can stop `rival` at a moment when `action` could start.
---@param rival table
---@param action table
---@return boolean
local function is_as_ready(rival, action)
  for var, amount in pairs(rival.cost) do
    if amount ~= action.cost[var] then return false end
  end
  local kind, name = next(rival.on)
  return (not kind or (action.on[kind] == name and rival.buffer >= action.buffer))
    and (rival.cooldown or 0) == 0
    and not rival.after[1]
    and conditions.implies(action.when, rival.when)
end

---A press starts one action only. Any other cue is still there for the next, unless its slot is kept full.
---@param rival table
---@param action table
---@return boolean
local function leaves_no_opening(rival, action)
  if rival.on.press then return true end
  local lasts = false
  for _, phase in ipairs(rival.phases) do
    lasts = lasts or (phase.when == nil and not has_no_length(phase))
  end
  return lasts and not can_start_during(action, rival)
end

---@param rival table One that is tried earlier.
---@param action table
---@param rules table
---@return boolean
local function always_beats(rival, action, rules)
  if not share_a_slot(rival, action) or not is_as_ready(rival, action) then return false end
  for _, running in ipairs(rules.actions) do
    for _, phase in ipairs(running.phases) do
      if cuts_into(action, phase) and not cuts_into(rival, phase) then return false end
    end
  end
  return leaves_no_opening(rival, action)
end

---The set of actions that begin a combo, or can cut into one that is itself in the set.
---@param rules table
---@return table<table, true>
local function within_reach(rules)
  local reached = {}
  local function reach(running)
    reached[running] = true
    for _, action in ipairs(rules.actions) do
      local follows = lists.has(action.after, running.name) and can_start_during(action, running)
      if follows and not reached[action] then reach(action) end
    end
  end
  for _, action in ipairs(rules.actions) do
    if not action.after[1] then reach(action) end
  end
  return reached
end

---@param rules table
---@param report yomp.Report
local function find_losers(rules, report)
  local reached, earlier = within_reach(rules), {}
  for _, action in ipairs(lists.by_priority(rules.actions)) do
    local winner
    for _, rival in ipairs(earlier) do
      winner = winner or always_beats(rival, action, rules) and rival
    end
    if conditions.never_holds(action.when) then
      report(action, "action '%s' can never win: its condition is always false")
    elseif winner then
      report(action, "action '%s' can never win: '%s' comes first, and starts whenever it could", winner)
    elseif not reached[action] then
      report(action, "action '%s' can never win: it has no way to cut into what it comes after"
        .. " (name it in the 'cancel' of a phase there, or raise its priority)")
    end
    earlier[#earlier + 1] = action
  end
end

---@param phase table
---@return boolean
local function repeats_at_once(phase)
  return phase.repeat_while ~= nil
    and has_no_length(phase)
    and not conditions.never_holds(phase.repeat_while)
    and not (phase.wait_while and conditions.implies(phase.repeat_while, phase.wait_while))
end

---One that sets a var may be shutting its own condition.
---@param action table
---@return boolean
local function restarts_at_once(action)
  for _, phase in ipairs(action.phases) do
    local sets = (phase.enter and next(phase.enter.set)) or (phase.finish and next(phase.finish.set))
    if not has_no_length(phase) or phase.wait_while or phase.repeat_while or (sets and action.when) then
      return false
    end
  end
  return action.on.hold ~= nil and (action.cooldown or 0) == 0
end

---@param rules table
---@param report yomp.Report
function actions.examine(rules, report)
  find_losers(rules, report)
  for _, action in ipairs(rules.actions) do
    if restarts_at_once(action) then
      report(action, "action '%s' can loop without time passing while its button is held"
        .. " (give a phase 'seconds', or the action a 'cooldown')")
    end
    for _, phase in ipairs(action.phases) do
      if repeats_at_once(phase) then
        local whole = { name = action.name .. "." .. phase.name, path = phase.path, line = phase.line }
        report(whole, "phase '%s' can loop without time passing (give it 'seconds')")
      end
    end
  end
end

return actions
