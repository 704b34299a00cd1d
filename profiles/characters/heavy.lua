-- Powered armour: slow to get going, slow to stop, and wide in a turn.
return {
  extends = "survivor",
  body = { radius = 0.55, height = 2.2, eye = 2, max_slope = 45 },
  crouch = { height = 1.6, eye = 1.4 },
  speed = { walk = 1.5, jog = 3.6, sprint = 5.5, crouch = 1.6 },
  -- The start-up curve is what is felt: half way through it, it has a third of its speed.
  ground = { model = "accelerate", acceleration = 7, braking = 8, startup = 1, startup_curve = 1.6 },
  strafe = { backward = 0.6, sideways = 0.75 },
  turn = { rate = 200, in_air = false },
  aim = { turn_rate = 360 },
  gravity_scale = 2.5,
  jump = { height = 0.5, buffer = 0.1 },
  air = { gain = 0.3, drag = 0 },
  noise = { walk = 8, jog = 16, sprint = 28 },
  gates = { prone = "false", bearable_load = "load + carried_weight <= 120" },
}
