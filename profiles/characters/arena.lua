-- Quake III's figures, at one unit to the inch. Turning in the air while strafing gains speed.
local UNIT = 0.0254

return {
  extends = "survivor",
  body = { radius = 15 * UNIT, height = 56 * UNIT, eye = 50 * UNIT, step = 18 * UNIT,
    max_slope = math.deg(math.acos(0.7)) },
  crouch = { height = 40 * UNIT, eye = 36 * UNIT },
  speed = { walk = 160 * UNIT, jog = 320 * UNIT, sprint = 320 * UNIT, crouch = 80 * UNIT },
  ground = { model = "friction", gain = 10, friction = 6, stop_speed = 100 * UNIT, along_slope = true },
  air = { model = "strafe", gain = 1, drag = 0, terminal_speed = 500 },
  turn = { toward = "view", rate = 100000 },
  gravity_scale = 800 * UNIT / 9.81,
  -- A press just before landing jumps again before friction can take any speed.
  jump = { speed = 270 * UNIT, buffer = 0.1, cost = { stamina = false } },
  gates = { sprint = false, prone = false, jump = "sound_legs" },
}
