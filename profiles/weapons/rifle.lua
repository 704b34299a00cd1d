-- Fires only while aiming. `fire_mode` goes round single, burst and automatic.
local AROUND = { "ul", "u", "ur", "l", "c", "r", "dl", "d", "dr" } -- poses that aim up, down, left and right

return {
  speed = {
    walk = { scale = 0.95 }, jog = { scale = 0.9 }, sprint = { scale = 0.9 }, crouch = { scale = 0.9 },
  },
  aim = { speed_scale = 0.5, fov = 45 },
  camera = { kick = 0.7 },
  carry = { weight = 3.6, draw = 0.5, holster = 0.4 },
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

  model = { node = "rifle", grip = { -0.05, -0.02, -0.23 }, tip = { 0, 0.075, -0.62 }, holster = "back" },
  layer = {
    idle = { clips = "rifle_idle" },
    fidget = { clips = "rifle_fidget" },
    walk = { clips = "rifle_walk_{dir}", directions = 8 },
    jog = { clips = "rifle_jog_{dir}", directions = 8 },
    sprint = { clips = "rifle_sprint_{dir}", directions = { "fl", "f", "fr" } },
    start = { clips = { "rifle_start_{dir}_l", "rifle_start_{dir}_r" }, directions = 4 },
    stop = { clips = { "rifle_stop_l", "rifle_stop_r" } },
    turn = { clips = { "rifle_turn_l", "rifle_turn_r" }, loop = true },
    jump = { clips = { "rifle_jump_start", "rifle_jump_start_l", "rifle_jump_start_r" } },
    fall = { clips = "rifle_jump_loop" },
    land = { clips = "rifle_jump_land" },
    crouch_idle = { clips = "rifle_crouch_idle" },
    crouch = { clips = "rifle_crouch_{dir}", directions = 8 },
    crouch_turn = { clips = { "rifle_crouch_turn_l", "rifle_crouch_turn_r" }, loop = true },
    prone_idle = { clips = "rifle_prone_idle" },
    prone = { clips = "rifle_prone_{dir}", directions = 4 },

    raise = { clips = "rifle_raise" },
    lower = { clips = "rifle_lower" },
    aim_idle = { clips = "rifle_aim_idle" },
    aim_walk = { clips = "rifle_aim_walk_{dir}", directions = 8 },
    aim_jog = { clips = "rifle_aim_jog_{dir}", directions = 8 },
    aim_turn = { clips = { "rifle_aim_turn_l", "rifle_aim_turn_r" }, loop = true },
    aim_crouch_idle = { clips = "rifle_aim_crouch_idle" },
    aim_prone_idle = { clips = "rifle_aim_prone_idle" },
    offset = { clips = "rifle_offset_{dir}", directions = AROUND },
    crouch_offset = { clips = "rifle_crouch_offset_{dir}", directions = AROUND },
    prone_offset = { clips = "rifle_prone_offset_{dir}", directions = AROUND },

    fire = { clips = "rifle_fire_single", additive = true },
    reload = { clips = "rifle_reload" },
    crouch_reload = { clips = "rifle_crouch_reload" },
    prone_reload = { clips = "rifle_prone_reload" },
    clear = { clips = "rifle_clear" },
    block = { clips = "rifle_block" },
    prone_block = { clips = "rifle_prone_block" },
    dodge = { clips = "rifle_dodge", blend = 0.1 },
    blink = { clips = "rifle_blink" },
    air_stop = { clips = "rifle_air_stop" },
    holster = { clips = "rifle_holster", blend = 0.16 },
    draw = { clips = "rifle_draw", blend = 0.3 },
    crouch_holster = { clips = "rifle_crouch_holster", blend = 0.08 },
    crouch_draw = { clips = "rifle_crouch_draw", blend = 0.3 },
    prone_holster = { clips = "rifle_prone_holster" },
    prone_draw = { clips = "rifle_prone_draw" },
  },

  transitions = {
    stride = { from = "start", to = "move", when = "state_time >= 0.3", blend = 0.2 },
    hard_landing = {
      from = "fall", to = "land", when = "grounded and impact_speed > 9", priority = 20, blend = 0.13,
    },
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "aiming and ammo > 0 and not jammed",
      phases = {
        { name = "shot", seconds = 0.1,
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
        { name = "remove", seconds = 0.6 },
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
