-- The fuse burns from the press. Holding throws further, but hold too long and it goes off in the hand.
local FUSE = 3

---@param speed number|string
---@param when? string
---@return table
local function let_go(speed, when)
  return {
    when = when, add = { ammo = -1 }, emit = "thrown",
    projectile = { speed = speed, loft = 12, fuse = FUSE .. " - action_time", bounce = 0.4,
      blast = 6, damage = 120, falloff_from = 1, falloff_to = 6, falloff = 0, knockback = 6 },
  }
end

---@param button string
---@return table
local function throw(button)
  return {
    on = button, priority = 30, when = "ammo > 0",
    interrupted = let_go(0, "pin_out"), -- it falls at the thrower's feet
    phases = {
      { name = "charge", seconds = 0.15, clip = "throw", tags = "pin_out", enter = { emit = "pin" },
        wait_while = ("held.%s and action_time < %g"):format(button, FUSE),
        finish = let_go "8 + 12 * min(action_time, 1)" },
      { name = "throw", seconds = 0.4 },
    },
  }
end

return {
  aim = { speed_scale = 0.7, fov = 60 },
  carry = { weight = 1.2, draw = 0.3, holster = 0.25 },
  vars = { ammo = { start = 3, max = 6 } },
  model = { node = "grenade", holster = "belt" },
  layer = {
    idle = { clips = "grenade_idle" },
    throw = { clips = "grenade_throw" },
    prone_throw = { clips = "grenade_prone_throw" },
  },
  actions = { fire = throw "fire", throw = throw "throw" },
}
