-- What loads, but can have no effect: a field that the ground model ignores, a cost beyond any purse, and a
-- test for a weapon that does not exist.

local core = require "yomp.core"
local lists = require "yomp.check.lists"

local futile = {}

local READ_BY = {
  acceleration = { "accelerate", "drag" },
  braking = { "accelerate" },
  gain = { "friction" },
  friction = { "friction" },
  stop_speed = { "friction" },
  drag = { "drag" },
  cutoff = { "drag" },
}

---A weapon may be meant for a character with another model, so only a character's own file is held to this.
---@param target yomp.Target
---@param rules table
---@param report yomp.Report
local function examine_ground(target, rules, report)
  if target.kind ~= "character" or rules.ground.velocity then return end
  for _, given in ipairs(rules.given.ground) do
    local models = READ_BY[given.name]
    if given.path == target.path and models and not lists.has(models, rules.ground.model) then
      local advice = ("set ground.model = %q"):format(models[1])
      report(
        given,
        "ground.%s does nothing under the model '%s' (" .. advice .. ")",
        { name = rules.ground.model }
      )
    end
  end
end

---@param rules table
---@param report yomp.Report
local function examine_costs(rules, report)
  for _, action in ipairs(rules.actions) do
    for _, var in ipairs(rules.vars) do
      local cost = action.cost[var.name]
      if type(cost) == "number" and cost > var.max - var.min then
        report(action, "action '%s' can never start: it costs more than '%s' can hold", var)
      end
    end
  end
end

---@param part table
---@param rule table The innermost one around `part` that has a place.
---@param weapons string[]
---@param report yomp.Report
local function examine_weapon_names(part, rule, weapons, report)
  rule = part.line and part or rule
  for _, key in ipairs { "when", "repeat_while", "wait_while", "cancel_when" } do
    for name in tostring(part[key]):gmatch "%f[%w_.]weapon%s*[=~]=%s*['\"]([^'\"]*)" do
      if name ~= "custom" and not lists.has(weapons, name) then
        local message = ("unknown weapon '%s' in a condition%s"):format(name, core.hint(name, weapons))
        report(rule, (message:gsub("%%", "%%%%")))
      end
    end
  end
  for _, child in pairs(part) do
    if type(child) == "table" then examine_weapon_names(child, rule, weapons, report) end
  end
end

---@param target yomp.Target
---@param rules table
---@param report yomp.Report
function futile.examine(target, rules, report)
  examine_ground(target, rules, report)
  examine_costs(rules, report)
  examine_weapon_names(rules, rules, core.list("weapons", target.dir), report)
end

return futile
