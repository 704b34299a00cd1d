-- Quick and forgiving: it steers freely in the air, and never tires.
return {
  extends = "survivor",
  speed = { walk = 3, jog = 6.5, sprint = 9 },
  ground = { model = "accelerate", acceleration = 50, braking = 70 },
  sprint = { cost = { stamina = false } },
  turn = { rate = 1440 },
  gravity_scale = 3,
  air = { gain = 5, drag = 12, fall_gravity = 1.6, terminal_speed = 25 }, -- down faster than up
  jump = {
    height = 2,
    cut = 0.45, -- a tap is a hop
    coyote = 0.1, -- a press just after the ledge...
    buffer = 0.12, -- ...or just before the landing still counts
    air_jumps = 1,
    wall_push = 7,
    cost = { stamina = false },
  },
}
