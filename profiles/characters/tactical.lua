-- A first-person round of careful peeks: letting go slides on, and tapping the opposite key stops short.
return {
  extends = "survivor",
  speed = { walk = 2.8, jog = 5.5, crouch = 1.9 },
  ground = { model = "friction", gain = 6.5, friction = 5, stop_speed = 2 },
  turn = { toward = "view", rate = 100000 },
  gravity_scale = 2,
  jump = { height = 1.1, cost = { stamina = false } },
  air = { gain = 0.5, drag = 0 }, -- a jump is a commitment
  noise = { walk = 0, jog = 20 }, -- the choice is between speed and silence
  gates = { sprint = false, prone = "false", jump = "sound_legs" },
}
