-- A combo of three in the whole body. A hit breaks a wind-up or a recovery, but not a cut.
local LEFT, MIDDLE, RIGHT = { -0.8, -0.3, -0.7 }, { 0, -0.3, -1.15 }, { 0.8, -0.3, -0.7 }

---@param after? string The attack that it follows.
---@param leads_to? string
---@param wind_up number
---@param path number[][]
---@param damage number
---@return table
local function attack(after, leads_to, wind_up, path, damage)
  local planted = { "move", "jump" }
  return {
    on = "fire", slot = "full", priority = 30, buffer = 0.3, after = after,
    phases = {
      { name = "wind_up", seconds = wind_up, lock = planted },
      { name = "cut", seconds = 0.12, lock = planted, priority = 48, enter = { emit = "swing" },
        move = { distance = 0.3, direction = "facing" },
        blade = { hilt = { 0, -0.3, -0.2 }, path = path, damage = damage } },
      { name = "recover", seconds = 0.35, cancel = leads_to, modifier = { scale = { speed = 0.4 } } },
    },
  }
end

return {
  speed = { jog = { scale = 1.05 }, sprint = { scale = 1.05 }, crouch = { scale = 1.2 } },
  carry = { weight = 0.3, draw = 0.2, holster = 0.1 },

  layer = {
    idle = { clips = "knife_idle" },
    walk = { clips = "knife_walk_{dir}", directions = 8 },
    jog = { clips = "knife_jog_{dir}", directions = 8 },
    sprint = { clips = "knife_sprint" },
    crouch = { clips = "knife_crouch_run_{dir}", directions = 8 },
    jump = { clips = "knife_jump" },
  },

  transitions = {
    run_on = { from = "land", to = "move", when = "moving", blend = 0.1 },
  },

  actions = {
    slash = attack(nil, "backslash", 0.12, { RIGHT, MIDDLE, LEFT }, 20),
    backslash = attack("slash", "stab", 0.1, { LEFT, MIDDLE, RIGHT }, 25),
    stab = attack("backslash", nil, 0.2, { { 0, -0.3, -0.4 }, { 0, -0.3, -1.35 } }, 45),
  },
}
