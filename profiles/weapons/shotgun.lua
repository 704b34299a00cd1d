-- Loads shell by shell. A shot outranks the reload, so it cuts in on any tick, and no shell is lost.
return {
  extends = "rifle",
  speed = { jog = { scale = 0.91 }, sprint = { scale = 0.91 } },
  aim = { speed_scale = 0.45, fov = 55 },
  camera = { kick = 4, kick_aside = 1, kick_seconds = 0.09 },
  vars = { ammo = { start = 6, max = 6 }, reserve = { start = 24, pool = "shells" } },

  model = { node = "shotgun" },
  layer = {
    fire = { clips = "shotgun_fire" },
    open = { clips = "shotgun_open" }, prone_open = { clips = "shotgun_prone_open" },
    shell = { clips = "shotgun_shell", blend = 0.1 }, prone_shell = { clips = "shotgun_prone_shell" },
    close = { clips = "shotgun_close" }, prone_close = { clips = "shotgun_prone_close" },
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "aiming and ammo > 0 and not jammed",
      phases = {
        { name = "shot", seconds = 0.8,
          enter = { add = { ammo = -1 }, emit = { "shot", "recoil" }, noise = 80,
            rays = { count = 8, spread = 4, range = 30, damage = 9 } },
          finish = { when = "random < jam_chance", set = { jammed = true }, emit = "jam" } },
      },
    },
    reload = {
      on = "reload", priority = 10, when = "ammo < vars.ammo.max and reserve > 0",
      phases = {
        { name = "open", seconds = 0.3, clip = "open" },
        { name = "shell", seconds = 0.5, clip = "shell",
          repeat_while = "ammo < vars.ammo.max and reserve > 0",
          finish = { add = { ammo = 1, reserve = -1 } } },
        { name = "close", seconds = 0.3, clip = "close" },
      },
    },
    select_fire = false,
  },
}
