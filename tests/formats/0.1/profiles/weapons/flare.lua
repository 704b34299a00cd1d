return {
  speed = { jog = { scale = 0.5 } },
  vars = { ammo = { start = 3 } },
  actions = {
    fire = { on = "fire", cost = { ammo = 1 },
      phases = { { name = "burn", seconds = 5, enter = { emit = "lit" } } } },
  },
}
