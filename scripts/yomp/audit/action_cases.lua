-- Cases for actions and weapon swaps. An action's needs are not read from its rules: several ways of
-- getting it to start are tried, as a player would.

local postures = require "yomp.audit.postures"

local action_cases = {}

---Seconds: the most for an action to start, that its button is then held, and the most for it to end.
local STARTING, HOLDING, LONGEST = 2, 0.35, 2
local AFTERMATH = 0.5
---More than any health.
local DEADLY = 1e9

---@type { stance: string, heading?: number }[]
local SETTINGS = {
  { stance = "stand" }, { stance = "stand", heading = 0 }, { stance = "crouch" }, { stance = "prone" },
}

---@param stage yomp.Stage
---@param change fun(value: any): any
local function change_vars(stage, change)
  for _, var in ipairs(stage.rules.vars) do
    local value = stage.hero.vars[var.name]
    if value ~= nil then stage.hero.vars[var.name] = change(value) end
  end
end

---@type { aim?: boolean, prepare?: fun(stage: yomp.Stage) }[]
local APPROACHES = {
  {},
  { aim = true },
  { -- With a round spent, for a reload.
    prepare = function(stage)
      change_vars(stage, function(value) return tonumber(value) and value > 1 and value - 1 or value end)
    end,
  },
  { -- With every flag raised, as for a jam.
    prepare = function(stage)
      change_vars(stage, function(value) return value or true end)
    end,
  },
  {
    prepare = function(stage)
      stage.hero:press "jump"
      stage:run(HOLDING / 2)
    end,
  },
}

---Does what should start an action, until it runs.
---@param stage yomp.Stage
---@param action table
---@return boolean started
local function provoke(stage, action)
  local hero, button = stage.hero, action.on.press or action.on.hold or action.on.release
  local function running() return hero:action(action.slot) == action.name end
  if not button then
    hero:hurt(action.on.event and 1 or DEADLY)
    return stage:run(HOLDING, running)
  end
  -- One of a combo is reached by pressing on through those before it.
  local down = true
  hero:input { [button] = down }
  local started = stage:run(action.after and STARTING or HOLDING, function()
    if running() then return true end
    down = not down
    hero:input { [button] = down }
  end)
  if started then stage:run(HOLDING, function() return not running() end) end
  hero:input { [button] = false }
  return started
end

---Watches a slot's action out. One that goes on and on, as death does, is left there.
---@param stage yomp.Stage
---@param slot string
local function see_out(stage, slot)
  if stage:run(LONGEST, function(hero) return not hero:action(slot) end) then stage:run(AFTERMATH) end
end

---@param stage yomp.Stage
---@param action table
---@param setting table
---@param approach table
---@return boolean ready
local function get_ready(stage, action, setting, approach)
  local posture = postures.of(setting.stance, "jog", approach.aim or false)
  if not postures.assume(stage, posture, setting.heading) then return false end
  if approach.prepare then approach.prepare(stage) end
  return stage.hero:action(action.slot) == nil
end

---@param action table
---@param setting table
---@return fun(stage: yomp.Stage): boolean
local function perform(action, setting)
  return function(stage)
    for _, approach in ipairs(APPROACHES) do
      stage:restart()
      if get_ready(stage, action, setting, approach) then
        local ready = stage.world:snapshot()
        -- A rehearsal, so that only the way that works is watched.
        if provoke(stage, action) then
          stage.world:restore(ready)
          stage:watch()
          local started = provoke(stage, action)
          see_out(stage, action.slot)
          return started
        end
      end
    end
    return false
  end
end

---@param weapon string
---@param setting table
---@return fun(stage: yomp.Stage): boolean
local function swap_to(weapon, setting)
  return function(stage)
    local posture = postures.of(setting.stance, "jog", false)
    if not postures.assume(stage, posture, setting.heading) then return false end
    stage:watch()
    stage.hero:equip(weapon)
    local swapped = stage:run(LONGEST, function(hero) return hero.weapon == weapon end)
    stage:run(AFTERMATH)
    return swapped
  end
end

---@param setting table
---@return string
local function name_of(setting)
  local posture = postures.of(setting.stance, "jog", false)
  return setting.heading and posture.name or posture.still
end

---@param action table
---@return boolean
local function is_swap(action)
  for _, phase in ipairs(action.phases) do
    for _, moment in ipairs { "enter", "finish" } do
      if phase[moment] and phase[moment].swap then return true end
    end
  end
  return false
end

---@param found yomp.Case[]
---@param stage yomp.Stage
---@param others string[] Weapons to swap to.
function action_cases.add(found, stage, others)
  local at_rest = {}
  local function add(setting, title, case)
    case.name, case.at_rest = title .. " " .. name_of(setting), setting.heading and at_rest[title]
    found[#found + 1], at_rest[title] = case, at_rest[title] or case
  end
  for _, setting in ipairs(SETTINGS) do
    for _, action in ipairs(stage.rules.actions) do
      if not is_swap(action) then
        add(setting, action.name, { kind = "action", row = action.name, play = perform(action, setting) })
      end
    end
    for _, weapon in ipairs(others) do
      local play = swap_to(weapon, setting)
      add(setting, "swap to " .. weapon, { kind = "swap", row = "swap", play = play, other = weapon })
    end
  end
end

return action_cases
