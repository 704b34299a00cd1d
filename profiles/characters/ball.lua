-- A sphere that rolls, climbs and swims. It has one speed and one stance, and never tires.
return {
  extends = "survivor",
  body = { radius = 0.5, height = 1, eye = 0.9, step = 0.3, max_slope = 50, mass = 40 },
  speed = { walk = 3, jog = 10, climb = 4, swim = 5 },
  ground = { model = "accelerate", acceleration = 10, braking = 10 },
  air = { gain = 0.1, drag = 0 }, -- a tenth of 10 m/s each second
  jump = { height = 2, cost = { stamina = false } },
  gravity_scale = 1,
  climb = { acceleration = 20 },
  gates = { sprint = false, crouch = false, prone = false, lean = false },

  rig = false,
  look = {
    rolls = true,
    colour = { 0.96, 0.42, 0.14 },
    air_colour = { 0.98, 0.76, 0.18 },
    climb_colour = { 0.3, 0.78, 0.36 },
    swim_colour = { 0.86, 0.3, 0.7 },
    stripes = { 0.97, 0.96, 0.92 },
    air_spin = 0.5,
    swim_spin = 2,
    trail = 0.9,
  },
}
