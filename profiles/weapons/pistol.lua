-- Light and quick to draw. It reloads, jams and clears as the rifle does.
return {
  extends = "rifle",
  speed = { walk = { scale = 1 }, jog = { scale = 0.97 }, sprint = { scale = 0.97 }, crouch = { scale = 1 } },
  aim = { speed_scale = 0.5, fov = 55 },
  camera = { aim_distance = 2, aim_shoulder = 0.7, kick = 1.4 },
  carry = { weight = 1, draw = 0.35, holster = 0.3 },
  vars = { ammo = { start = 12, max = 12 }, reserve = { start = 48, pool = "short_rounds" } },

  model = { node = "pistol", grip = { -0.07, -0.03, 0.06 }, tip = { 0, 0.07, -0.17 }, holster = "hip" },
  layer = {
    idle = { clips = "pistol_idle" },
    fidget = { clips = "pistol_fidget" },
    walk = { clips = "pistol_walk_{dir}", directions = 4 },
    jog = { clips = "pistol_jog_{dir}", directions = 4 },
    sprint = { clips = "pistol_sprint_{dir}" },
    stop = { clips = { "pistol_stop_l", "pistol_stop_r" } },
    turn = { clips = "pistol_turn_{dir}", loop = false,
      directions = { "l45", "l90", "l135", "l180", "r45", "r90", "r135", "r180" } },
    jump = { clips = "pistol_jump_{dir}", directions = { "idle", "walk", "jog", "sprint" }, arc = true },
    crouch_idle = { clips = "pistol_crouch_idle" },
    crouch = { clips = "pistol_crouch_{dir}", directions = 4 },
    prone_idle = { clips = "pistol_prone_idle" },

    raise = { clips = "pistol_raise" },
    lower = { clips = "pistol_lower" },
    aim_idle = { clips = "pistol_aim_idle" },
    aim_walk = { clips = "pistol_aim_walk_{dir}", directions = 4 },
    aim_jog = { clips = "pistol_aim_jog_{dir}", directions = 4 },
    aim_crouch_idle = { clips = "pistol_aim_crouch_idle" },
    aim_prone_idle = { clips = "pistol_aim_prone_idle" },
    offset = { clips = "pistol_offset_{dir}" },
    crouch_offset = { clips = "pistol_crouch_offset_{dir}" },
    prone_offset = { clips = "pistol_prone_offset_{dir}" },

    fire = { clips = "pistol_fire" },
    reload = { clips = "pistol_reload" },
    prone_reload = { clips = "pistol_prone_reload" },
    clear = { clips = "pistol_clear" },
    block = { clips = "pistol_block" },
    prone_block = { clips = "pistol_prone_block" },
    dodge = { clips = "pistol_dodge" },
    blink = { clips = "pistol_blink" },
    air_stop = { clips = "pistol_air_stop" },
    holster = { clips = "pistol_holster", blend = 0.16 },
    draw = { clips = "pistol_draw" },
    crouch_holster = { clips = "pistol_crouch_holster", blend = 0.135 },
    crouch_draw = { clips = "pistol_crouch_draw" },
    prone_holster = { clips = "pistol_prone_holster" },
    prone_draw = { clips = "pistol_prone_draw" },

    -- The rifle's, which it does without.
    start = false, fall = false, land = false, prone = false,
    crouch_turn = false, aim_turn = false, crouch_reload = false,
  },

  transitions = {
    stride = { from = "start", to = "move", when = "state_time >= 0.1" },
    hard_landing = false,
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "aiming and ammo > 0 and not jammed",
      phases = {
        { name = "shot", seconds = 0.15,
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
