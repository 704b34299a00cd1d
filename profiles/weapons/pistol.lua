-- Light and quick to draw. It reloads, jams and clears as the rifle does.
return {
  extends = "rifle",
  speed = { walk = { scale = 1 }, jog = { scale = 0.97 }, sprint = { scale = 0.97 }, crouch = { scale = 1 } },
  aim = { speed_scale = 0.5, fov = 55 },
  carry = { weight = 1, draw = 0.25, holster = 0.15 },
  vars = { ammo = { start = 12, max = 12 }, reserve = { start = 48, pool = "short_rounds" } },

  layer = {
    idle = { clips = "pistol_idle" },
    aim_idle = { clips = "pistol_aim_idle" },
    stop = { clips = "pistol_stop" },
    walk = { clips = "pistol_walk_{dir}", directions = 4 },
    jog = { clips = "pistol_jog_{dir}", directions = 4 },
    aim_jog = { clips = "pistol_aim_jog_{dir}", directions = 4 },
    sprint = { clips = "pistol_sprint" },
    crouch = { clips = "pistol_crouch_{dir}", directions = 4 },
    jump = { clips = "pistol_jump" },
    start = false, fall = false, land = false,
  },

  transitions = {
    stride = { from = "start", to = "move", when = "state_time >= 0.1" },
    hard_landing = false,
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "aiming and ammo > 0 and not jammed",
      phases = {
        { name = "shot", seconds = 0.15, clip = "pistol_fire",
          repeat_while = "aiming and ammo > 0 and not jammed"
            .. " and (fire_mode == 2 and repeats < 3 or fire_mode == 3 and held.fire)",
          enter = { add = { ammo = -1 }, emit = { "shot", "recoil" }, noise = 50,
            rays = { spread = "steady and 0.3 or 1", range = 100, damage = 20,
              falloff_from = 15, falloff_to = 50, falloff = 0.5 } },
          finish = { when = "random < jam_chance", set = { jammed = true }, emit = "jam" } },
      },
    },
  },
}
