-- The fuse burns from the press. Holding throws further; holding too long, or being interrupted, is a mistake.
local FUSE = 3

---@param speed number|string
---@return table
local function release(speed)
  return {
    add = { ammo = -1 }, set = { live = false }, emit = "thrown",
    projectile = { speed = speed, loft = 12, fuse = FUSE .. " - action_time", bounce = 0.4,
      blast = 6, damage = 120, falloff_from = 1, falloff_to = 6, falloff = 0, knockback = 6 },
  }
end

local dropped = release(0)
dropped.when = "live"

---@param button string
---@return table
local function throw(button)
  return {
    on = button, priority = 30, when = "ammo > 0", interrupted = dropped,
    phases = {
      { name = "charge", seconds = 0.15, wait_while = ("held.%s and action_time < %d"):format(button, FUSE),
        enter = { set = { live = true }, emit = "pin" }, finish = release "8 + 12 * min(action_time, 1)" },
      { name = "throw", seconds = 0.4 },
    },
  }
end

return {
  speed = { jog = { scale = 1 }, sprint = { scale = 1 } },
  aim = { speed_scale = 0.7, fov = 60 },
  carry = { weight = 1.2, draw = 0.25, holster = 0.15 },
  vars = { ammo = { start = 3, max = 6 }, live = { start = false } },
  layer = { idle = { clips = "grenade_idle" }, jog = { clips = "unarmed_jog_{dir}", directions = 8 } },
  actions = { fire = throw "fire", throw = throw "throw" },
}
