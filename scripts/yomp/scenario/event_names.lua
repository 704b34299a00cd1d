-- Tells a misspelt event from one that merely did not happen.

local core = require "yomp.core"
local events = require "yomp.check.events"
local lists = require "yomp.check.lists"

local event_names = {}

---A table of cases may expect the event of one weapon never to come from another.
---@param name string
---@return boolean
local function is_of_a_weapon(name)
  local yomp = require "yomp" -- which itself loads this file
  local world, found = yomp.world { map = {} }, false
  for _, weapon in ipairs(yomp.list "weapons") do
    local spawned, hero = pcall(world.spawn, world, { character = "soldier", weapon = weapon })
    found = found or spawned and lists.has(hero:rules().events, name)
  end
  world:close()
  return found
end

---The event that was probably meant, if nothing can emit this one.
---@param characters yomp.Character[]
---@param name string
---@return string?
function event_names.meant(characters, name)
  local meant
  for _, character in ipairs(characters) do
    local rules = character:rules()
    if events.may_emit(rules, name) then return nil end
    meant = meant or core.nearest(name, rules.events)
  end
  return meant ~= name and meant and not is_of_a_weapon(name) and meant or nil
end

return event_names
