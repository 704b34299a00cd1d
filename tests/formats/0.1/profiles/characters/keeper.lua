return {
  body = { radius = 0.3, height = 1.6 },
  speed = { jog = 8 },
  vars = { stamina = { start = 50, max = 100 } },
  gates = { sprint = "stamina > 10" },
  states = { idle = {}, move = {} },
  transitions = { set_off = { from = "idle", to = "move", when = "moving" } },
}
