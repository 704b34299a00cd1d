-- A combo of three in the whole body. A hit breaks a wind-up or a recovery, but not a cut.

---@param after? string The attack that it follows.
---@param leads_to? string
---@param wind_up number
---@param damage number
---@return table
local function attack(after, leads_to, wind_up, damage)
  local planted = { "move", "jump" }
  return {
    on = "fire", slot = "full", priority = 30, buffer = 0.3, after = after,
    phases = {
      { name = "wind_up", seconds = wind_up, lock = planted },
      { name = "cut", seconds = 0.12, lock = planted, priority = 48, enter = { emit = "swing" },
        move = { distance = 0.3, direction = "facing" },
        blade = { damage = damage } }, -- it follows the tip through the clip
      { name = "recover", seconds = 0.35, cancel = leads_to, modifier = { scale = { speed = 0.4 } } },
    },
  }
end

return {
  speed = { jog = { scale = 1.05 }, sprint = { scale = 1.05 }, crouch = { scale = 1.2 } },
  carry = { weight = 0.3, draw = 0.3, holster = 0.25 },

  model = { node = "knife", tip = { 0, 0.23, 0 }, holster = "belt" },
  layer = {
    idle = { clips = "knife_idle" },
    -- Named by degrees to the right. The engine makes up the ones that are missing.
    walk = { clips = "knife_walk_{dir}", directions = { 0, 45, 90, 135, 180, 225, 270, 315 } },
    jog = { clips = "knife_jog_{dir}", directions = { 0, 45, 90, 180, 270, 315 } },
    crouch = { clips = "knife_crouch_run_{dir}", directions = { 0, 90, 135, 180, 225, 270 } },
    sprint = { clips = "knife_sprint" },
    turn = { clips = { "knife_turn_l90", "knife_turn_r90", "knife_turn_l180", "knife_turn_r180" } },
    jump = { clips = "knife_jump_{dir}", directions = { "idle", "walk", "jog", "sprint" }, arc = true },
    crouch_idle = { clips = "knife_crouch_idle" },
    prone_idle = { clips = "knife_prone_idle" },

    slash = { clips = "knife_slash", blend = 0.12 },
    backslash = { clips = "knife_backslash", blend = 0.12 },
    stab = { clips = "knife_stab", blend = 0.12 },
    crouch_slash = { clips = "knife_crouch_slash", blend = 0.12 },
    crouch_backslash = { clips = "knife_crouch_backslash", blend = 0.13 },
    crouch_stab = { clips = "knife_crouch_stab", blend = 0.12 },
    prone_slash = { clips = "knife_prone_stab" },
    prone_backslash = { clips = "knife_prone_stab" },
    prone_stab = { clips = "knife_prone_stab" },
    flinch = { clips = "knife_hit", additive = true },
    die = { clips = "knife_death" },
    crouch_die = {}, prone_die = { blend = 0.3 },
  },

  transitions = {
    run_on = { from = "land", to = "move", when = "moving", blend = 0.15 },
  },

  actions = {
    slash = attack(nil, "backslash", 0.12, 20),
    backslash = attack("slash", "stab", 0.1, 25),
    stab = attack("backslash", nil, 0.2, 45),
  },
}
