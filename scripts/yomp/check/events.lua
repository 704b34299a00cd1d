-- Faults in what listens: triggers that never fire, and events that nothing emits.

local conditions = require "yomp.check.conditions"
local core = require "yomp.core"
local files = require "yomp.files"
local lists = require "yomp.check.lists"

local events = {}

local OF_THE_ENGINE = core.fields().events

---Whether any effect, at any depth, emits the event.
---@param part table
---@param event string
---@return boolean
function events.emits(part, event)
  for key, child in pairs(part) do
    if type(child) == "table" then
      if key == "emit" and lists.has(child, event) or events.emits(child, event) then return true end
    end
  end
  return false
end

---A hook may emit anything.
---@param rules table
---@param event string
---@return boolean
function events.may_emit(rules, event)
  return lists.has(OF_THE_ENGINE, event)
    or rules.on_tick
    or rules.on_event
    or rules.ground.velocity
    or events.emits(rules.actions, event)
    or events.emits(rules.triggers, event)
end

---Whether a script of the folder has `hero:send "event"`.
---@param dir string
---@param event string
---@return boolean
function events.is_sent(dir, event)
  local function is_lua(name) return name:lower():find "%.lua$" end
  for _, path in ipairs(files.under(files.join(dir, "scripts"), is_lua)) do
    for sent in (core.read_text(path) or ""):gmatch ":send[%s(]*[\"']([^\"']*)" do
      if sent == event then return true end
    end
  end
  return false
end

---@param rules table
---@param report yomp.Report
---@param comes_from_outside fun(event: string): boolean
function events.examine(rules, report, comes_from_outside)
  local function examine(noun, listener)
    local event = listener.on.event
    if event and not events.may_emit(rules, event) and not comes_from_outside(event) then
      report(listener, noun .. " '%s' waits for the event '%s', which nothing emits", { name = event })
    end
  end
  for _, action in ipairs(rules.actions) do
    examine("action", action)
  end
  for _, trigger in ipairs(rules.triggers) do
    examine("trigger", trigger)
    if conditions.never_holds(trigger.when) then
      report(trigger, "trigger '%s' can never fire: its condition is always false")
    end
  end
end

return events
