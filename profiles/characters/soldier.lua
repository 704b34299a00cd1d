-- Weighty third person: it leans into a run, takes a step or two to stop, and is slower backward.
return {
  extends = "survivor",
  speed = { walk = 1.7, jog = 4, sprint = 6.3, crouch = 2, prone = 0.9 },
  ground = { model = "accelerate", acceleration = 14, braking = 18 },
  strafe = { backward = 0.75, sideways = 0.9 },
  turn = { rate = 540, in_air = false },
  gravity_scale = 2,
  jump = { height = 0.85, coyote = 0.08, buffer = 0.12 },
  air = { gain = 1.5, drag = 0.5, fall_gravity = 1.2 },
}
