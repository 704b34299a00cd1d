-- The base of every stock character: it reaches and loses its ground speed at once.
return {
  body = { radius = 0.4, height = 1.8, step = 0.4, max_slope = 59 },
  speed = { walk = 2, jog = 4.5, sprint = 7, crouch = 2.5, prone = 1.5, climb = 4.5, swim = 3 },
  jump = { speed = 7, cost = { stamina = "10 * (1 - 0.5 * parkour)" } },
  gravity_scale = 3,
  air = { gain = 8, drag = 2 },
  sprint = { cost = { stamina = 10 } },
  muzzle = { 0.15, -0.15, -0.5 },

  vars = {
    health = { start = 100, max = 100 },
    stamina = { start = 100, max = 100, regen = 15, regen_delay = 1 },
    winded = { start = false },
    broken_legs = { start = false },
    parkour = { max = 1 }, -- skills, from 0 to 1
    exercise = { max = 1 },
    load = {}, -- kg, besides its weapons
    stims = { start = 2, max = 9 },
  },

  -- Named conditions. The engine asks `sprint`, `jump` and `hurt`; the rest are terms for others to use.
  gates = {
    alive = "health > 0",
    sound_legs = "not broken_legs",
    bearable_load = "load + carried_weight <= 40",
    weapon_allows_sprint = true,
    sprint = "has_input and not aiming and not winded and stance == 'stand'"
      .. " and sound_legs and bearable_load and weapon_allows_sprint",
    jump = "stance == 'stand' and sound_legs",
    aim = "not (swimming or climbing or mantling or vaulting)", -- its weapon is put away
    hurt = "alive and not invulnerable",
  },
  tags = { invulnerable = true },

  triggers = {
    -- Out of breath at 0 and not back until 20, so that a held sprint never flickers.
    wind = { when = "stamina <= 0 and not winded", effect = { set = { winded = true } } },
    recover = { when = "winded and stamina >= 20", effect = { set = { winded = false } } },
    wound = { on = "hit", effect = { add = { health = "-damage" } } },
  },

  modifiers = {
    parkour = { when = "parkour > 0", scale = { jump = { speed = "1 + 0.25 * parkour" } } },
    exercise = { when = "exercise > 0", scale = { speed = "1 + 0.2 * exercise" } },
    overloaded = { when = "not bearable_load", scale = { speed = 0.7 } },
    stim = { seconds = 8, scale = { speed = 1.25 } },
  },

  -- The clips of empty hands, which also stand in for any that a weapon lacks.
  rig = "mannequin",
  layer = {
    idle = { clips = "idle" },
    fidget = { clips = { "fidget_look", "fidget_stretch" } },
    walk = { clips = "walk_{dir}", directions = 8 },
    jog = { clips = "jog_{dir}", directions = 8 }, -- a sprint is this, stretched
    start = { clips = { "start_{dir}_l", "start_{dir}_r" }, directions = 4 },
    stop = { clips = { "stop_l", "stop_r" } },
    turn = { clips = { "turn_l90", "turn_r90", "turn_l180", "turn_r180" } },
    jump = { clips = { "jump_start", "jump_start_l", "jump_start_r" } },
    fall = { clips = "jump_loop" },
    land = { clips = "jump_land" },

    swim = { clips = { "swim_idle", "swim" }, fit = "water" },
    climb = { clips = { "climb_idle", "climb", "climb_r" }, fit = "wall" },
    mantle = { fit = "ledge" }, vault = { fit = "ledge" },

    crouch_idle = { clips = "crouch_idle" },
    crouch = { clips = "crouch_{dir}", directions = 8 },
    crouch_turn = { clips = { "crouch_turn_l90", "crouch_turn_r90" } },
    prone_idle = { clips = "prone_idle" },
    prone = { clips = "prone_{dir}", directions = 4 },

    -- An entry with no `clips` plays the clip of its own name.
    crouch_down = {}, crouch_up = {}, prone_down = {}, prone_up = {},
    die = { blend = 0.3 }, crouch_die = {}, prone_die = { blend = 0.3 },
    dodge = { blend = 0.1 }, blink = {}, air_stop = { blend = 0.25 },
    block = {}, prone_block = {},
    holster = {}, crouch_holster = {}, prone_holster = {},
    draw = { blend = 0.3 }, crouch_draw = { blend = 0.3 }, prone_draw = {},
    flinch = { additive = true },
    use = { body = "left_arm" }, prone_use = { body = "left_arm", blend = 0.3 },
    interact = { body = "left_arm" }, prone_interact = { body = "left_arm" },
  },

  -- The base animation graph. A weapon adds its own transitions, and its own clips.
  animation = { start = "idle" },
  states = {
    idle = { blend = 0.2 },
    start = { blend = 0.13 },
    move = { blend = 0.15 },
    stop = { blend = 0.18 },
    turn = { blend = 0.1 },
    jump = { blend = 0.14 },
    fall = { blend = 0.2 },
    land = { blend = 0.14 },
    swim = { blend = 0.3 },
    climb = { blend = 0.15 },
    mantle = { blend = 0.1 },
    vault = { blend = 0.1 },
  },
  transitions = {
    take_off = { to = "jump", when = "jumped", priority = 15 },
    drop = { to = "fall", when = "airborne and state ~= 'jump'", priority = 12 },
    apex = { from = "jump", to = "fall", when = "airborne and vertical_speed <= 0" },
    touch_down = { from = { "jump", "fall" }, to = "land", when = "grounded", priority = 10 },
    run_on = { from = "land", to = "move", when = "moving and state_time >= 0.1" },
    settle = { from = "land", to = "idle", when = "not moving and state_time >= 0.4" },
    plunge = { to = "swim", when = "swimming", priority = 14 },
    take_hold = { to = "climb", when = "climbing", priority = 14 },
    pull_over = { to = "mantle", when = "mantling", priority = 14 },
    leap_over = { to = "vault", when = "vaulting", priority = 14 },
    find_feet = { from = { "swim", "climb", "mantle", "vault" }, to = "idle", when = "grounded" },
    set_off = { from = { "idle", "stop", "turn" }, to = "start", when = "moving", priority = 5 },
    stride = { from = "start", to = "move", when = "state_time >= 0.2" },
    pull_up = { from = { "start", "move" }, to = "stop", when = "not moving", priority = 5 },
    rest = { from = "stop", to = "idle", when = "state_time >= 0.5" },
    pivot = { from = "idle", to = "turn", when = "abs(twist) > 45" },
    faced = { from = "turn", to = "idle", when = "twist == 0 and state_time >= 0.2" },
  },

  -- Weapons attack at priority 30 and reload at 10.
  buttons = { blink = true, air_stop = true },
  actions = {
    die = {
      when = "not alive", slot = "full", priority = 1000, force = true,
      phases = {
        { name = "dead", seconds = 3, lock = "all", interruptible = false,
          enter = { emit = "death", stop = true },
          finish = { respawn = true, emit = "respawn",
            set = { health = "vars.health.start", stamina = "vars.stamina.start", broken_legs = false } } },
      },
    },
    dodge = {
      on = "dodge", slot = "full", priority = 80, buffer = 0.15, cost = { stamina = 20 },
      when = "grounded and stance ~= 'prone' and sound_legs",
      phases = {
        { name = "roll", seconds = 0.35, tags = "invulnerable", lock = { "move", "jump" },
          enter = { stop = true, emit = "dodge" },
          move = { distance = 3, curve = { 0, 0.45, 0.75, 0.93, 1 } } },
        { name = "rise", seconds = 0.15, priority = 35, modifier = { scale = { speed = 0.5 } } },
      },
    },
    blink = {
      on = "blink", slot = "full", priority = 80, cooldown = 2,
      phases = {
        { name = "blink", enter = { blink = { distance = 5, direction = "last_input" }, emit = "blink" } },
      },
    },
    air_stop = {
      on = "air_stop", slot = "full", priority = 70, when = "airborne", cooldown = 1,
      phases = {
        { name = "hang", seconds = 0.3, lock = "move", enter = { stop = true },
          modifier = { scale = { gravity_scale = 0 } } },
      },
    },
    block = {
      on = { hold = "block" }, priority = 60,
      phases = {
        { name = "guard", wait_while = "held.block", tags = "blocking", lock = { "sprint", "aim" },
          modifier = { scale = { speed = 0.5, hurt = { all = "hit_angle <= 70 and 0.2 or 1" } } } },
      },
    },
    flinch = {
      on = "hit", priority = 45, when = "alive and damage > 0",
      phases = { { name = "flinch", seconds = 0.25 } },
    },
    switch = {
      when = "switching", priority = 50, cancel_when = "weapon_chosen",
      phases = {
        { name = "holster", seconds = "carry.holster", clip = "holster", lock = "aim" },
        { name = "draw", seconds = "draw_time", clip = "draw", lock = "aim", finish = { swap = true } },
      },
    },
    use = {
      on = "use", priority = 20, when = "stims > 0",
      phases = {
        { name = "inject", seconds = 0.6, finish = { add = { stims = -1 }, apply = "stim", emit = "used" } },
      },
    },
    interact = {
      on = "interact", priority = 20, when = "has_focus",
      phases = { { name = "reach", seconds = 0.25, enter = { interact = true } } },
    },
  },
}
