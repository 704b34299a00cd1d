-- What the keys, the mouse and gamepads do. Keys go by their place on a US keyboard, whatever the layout.
-- Your own profiles/input.lua is laid over this one, so it gives only what it changes. See docs/camera.md.
return {
  mouse = { sensitivity = 0.1, aim_scale = 0.7, invert_x = false, invert_y = false }, -- degrees a count
  pad = {
    move = "left_stick", look = "right_stick", dead_zone = 0.2,
    sensitivity = 200, aim_scale = 0.4, invert_x = false, invert_y = false, -- degrees a second
  },

  -- From `jump` to `use`, each holds the character's button of that name.
  -- With `toggle = true`, one press holds an action until the next.
  actions = {
    forward = { "w", "up" },
    back = { "s", "down" },
    left = { "a", "left" },
    right = { "d", "right" },

    jump = { "space", "pad_a" },
    sprint = { "left_shift", "right_shift", "pad_left_stick" },
    walk = { "left_alt", "right_alt" },
    crouch = { "c", "left_ctrl", "pad_b" },
    prone = { "z", "pad_down" },
    climb = { "caps_lock", "y", "pad_left_shoulder" },
    lean_left = { "x" },
    lean_right = { "v" },
    dodge = { "q", "pad_right_shoulder" },
    blink = { "n", "mouse_forward" },
    air_stop = { "h", "mouse_back" },

    aim = { "mouse_right", "pad_left_trigger" },
    fire = { "mouse_left", "pad_right_trigger" },
    reload = { "r", "pad_x" },
    fire_mode = { "m" },
    steady = { "t" },
    melee = { "f", "pad_right_stick" },
    block = { "b", "mouse_middle" },
    throw = { "g" },
    interact = { "e", "pad_y" },
    use = { "u" },

    rise = { "space", "pad_a", help = "swim up" },
    sink = { "c", "left_ctrl", "pad_b", help = "dive" },
    look_up = { "keypad_8" }, look_down = { "keypad_2" },
    look_left = { "keypad_4" }, look_right = { "keypad_6" },
  },

  -- The playground's own.
  commands = {
    next_weapon = { "tab", "wheel_down", "pad_right" },
    previous_weapon = { "wheel_up", "pad_left" },
    weapon_1 = { "1" }, weapon_2 = { "2" }, weapon_3 = { "3" }, weapon_4 = { "4" }, weapon_5 = { "5" },
    weapon_6 = { "6" }, weapon_7 = { "7" }, weapon_8 = { "8" }, weapon_9 = { "9" }, weapon_10 = { "0" },

    view = { "k", "pad_back", help = "next view" },
    free_view = { "o" },
    swap_shoulder = { "l", "pad_up" },
    recentre = { "j" },

    pause = { "p", "pad_start" },
    step = { "period", help = "one tick" },
    slow_motion = { "comma" },
    restart = { "backspace", help = "to the start" },

    help = { "f1", help = "all keys" },
    tuning = { "f2" },
    debug_drawing = { "f3" },
    graphs = { "f4" },
    menu = { "f5" },
    turntable = { "f6" },

    timeline = { "f7" },
    step_back = { "semicolon", help = "one tick back" },
    rewind = { "left_bracket" },
    fast_forward = { "right_bracket" },
    resume = { "enter", help = "resume here" },
    present = { "end", help = "back to now" },
    ghosts = { "f8" },
    save_recording = { "f9" },

    network = { "f11" },

    report = { "f12", help = "print position" },
    free_mouse = { "escape", help = "free the mouse" },
    quit = { "f10" },
  },
}
