-- Fires only while aiming. `fire_mode` goes round single, burst and automatic.
return {
  speed = {
    walk = { scale = 0.95 }, jog = { scale = 0.9 }, sprint = { scale = 0.9 }, crouch = { scale = 0.9 },
  },
  aim = { speed_scale = 0.5, fov = 45 },
  carry = { weight = 3.6, draw = 0.4, holster = 0.25 },
  buttons = { fire_mode = true },

  vars = {
    ammo = { start = 30, max = 30 },
    reserve = { start = 90, pool = "long_rounds" },
    fire_mode = { start = 1, min = 1, max = 3 }, -- single, burst, automatic
    jam_chance = { max = 1 }, -- of each shot
    jammed = { start = false },
  },
  gates = { steady = "aiming and held.steady" },
  modifiers = { steady = { when = "steady", scale = { speed = 0.6 } } },

  layer = {
    idle = { clips = "rifle_idle" },
    aim_idle = { clips = "rifle_aim_idle" },
    start = { clips = "rifle_start_{dir}", directions = 4 },
    stop = { clips = "rifle_stop" },
    walk = { clips = "rifle_walk_{dir}", directions = 8 },
    jog = { clips = "rifle_jog_{dir}", directions = 8 },
    aim_jog = { clips = "rifle_aim_jog_{dir}", directions = 8 },
    sprint = { clips = "rifle_sprint" },
    crouch = { clips = "rifle_crouch_{dir}", directions = 8 },
    jump = { clips = "rifle_jump_start" },
    fall = { clips = "rifle_jump_loop" },
    land = { clips = "rifle_jump_land" },
  },

  transitions = {
    stride = { from = "start", to = "move", when = "state_time >= 0.3", blend = 0.2 },
    hard_landing = {
      from = "fall", to = "land", when = "grounded and impact_speed > 9", priority = 20, blend = 0.03,
    },
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "aiming and ammo > 0 and not jammed",
      phases = {
        { name = "shot", seconds = 0.1, clip = "rifle_fire_single",
          repeat_while = "aiming and ammo > 0 and not jammed"
            .. " and (fire_mode == 2 and repeats < 3 or fire_mode == 3 and held.fire)",
          enter = { add = { ammo = -1 }, emit = { "shot", "recoil" }, noise = 80,
            rays = { spread = "steady and 0.1 or 0.6", range = 300, damage = 25,
              falloff_from = 60, falloff_to = 200, falloff = 0.6 } },
          finish = { when = "random < jam_chance", set = { jammed = true }, emit = "jam" } },
      },
    },
    reload = {
      on = "reload", priority = 10, when = "ammo < vars.ammo.max and reserve > 0",
      phases = {
        { name = "remove", seconds = 0.6, clip = "rifle_reload" },
        { name = "insert", seconds = 0.9, finish = { emit = "reloaded",
          add = { ammo = "reserve", reserve = "ammo - vars.ammo.max" } } }, -- each stops at its min or max
        { name = "ready", seconds = 0.4 },
      },
    },
    clear = {
      on = "reload", priority = 15, when = "jammed",
      phases = { { name = "clear", seconds = 0.8, finish = { set = { jammed = false }, emit = "cleared" } } },
    },
    select_fire = {
      on = "fire_mode", priority = 5,
      phases = { { name = "click", seconds = 0.1, enter = { set = { fire_mode = "fire_mode % 3 + 1" } } } },
    },
  },
}
