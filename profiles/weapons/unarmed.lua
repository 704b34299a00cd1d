-- Empty hands, at the character's own speeds: quick punches, and a blow that grows while it is held.
local function fist(damage, knockback)
  return { radius = 0.15, damage = damage, knockback = knockback }
end

return {
  speed = { jog = { scale = 1 }, sprint = { scale = 1 } },
  carry = { draw = 0.25 },
  vars = { charge = { max = 1 } },

  -- The rest is in the character's own layer.
  layer = {
    punch = { blend = 0.13 }, prone_punch = { blend = 0.13 },
    heavy_blow = {}, prone_heavy_blow = { clips = "prone_punch" },
  },

  transitions = {
    light_landing = {
      from = "fall", to = "move", when = "grounded and moving and impact_speed < 3", priority = 11,
    },
  },

  actions = {
    punch = {
      on = "fire", priority = 30, buffer = 0.2,
      phases = {
        { name = "wind_up", seconds = 0.08 },
        { name = "strike", seconds = 0.1, enter = { emit = "swing" }, blade = fist(8) },
        { name = "recover", seconds = 0.2 },
      },
    },
    heavy_blow = {
      on = "melee", priority = 30, cost = { stamina = 15 },
      phases = {
        { name = "charge", seconds = 0.15, wait_while = "held.melee", modifier = { scale = { speed = 0.6 } },
          finish = { set = { charge = "phase_time" } } },
        { name = "strike", seconds = 0.12, enter = { emit = "swing" }, blade = fist("12 + 28 * charge", 4) },
        { name = "recover", seconds = 0.4 },
      },
    },
  },
}
