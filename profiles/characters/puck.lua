-- It glides, and bounces off walls. Sprint is a boost that never runs out.
return {
  extends = "survivor",
  speed = { jog = 5, sprint = 7.5 },
  sprint = { acceleration = 1.5, cost = { stamina = false } }, -- 18 m/s² in place of 12
  ground = {
    model = "drag",
    acceleration = 12,
    drag = -60 * math.log(0.95), -- an axis with no input keeps 0.95 of its speed each 1/60 s
    cutoff = 0.1,
    bounce = 0.8,
  },
  jump = { cost = { stamina = false } },
  air = { gain = 1, drag = 0 },
}
