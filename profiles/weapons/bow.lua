-- Hold fire to draw, let go to shoot, or press reload to ease off. An arrow is spent only when it flies.
return {
  speed = { jog = { scale = 0.95 }, sprint = { scale = 0.95 } },
  aim = { speed_scale = 0.6, fov = 50 },
  camera = { aim_shoulder = 1, blend_rate = 9 },
  carry = { weight = 1.5, draw = 0.5, holster = 0.4 },
  vars = { ammo = { start = 20, max = 40, pool = "arrows" }, power = { max = 1 } },

  model = { node = "bow", hand = "left", holster = "sling" },
  layer = {
    idle = { clips = "bow_idle" },
    crouch_idle = { clips = "bow_crouch_idle" },
    walk = { clips = "walk_{dir}", directions = 8 }, -- named here, so that the arm with the bow swings too
    jog = { clips = "jog_{dir}", directions = 8 },
    prone_idle = { clips = "bow_prone_idle" },
    aim_idle = { clips = "bow_aim_idle" },
    offset = { clips = "bow_offset_{dir}", directions = { "ul", "u", "ur", "l", "c", "r", "dl", "d", "dr" } },
    fire = { clips = "bow_fire", blend = 0.3 },
    prone_fire = { clips = "bow_prone_fire" },
    aim_fire = { clips = "bow_fire", blend = 0.1 },
    block = { clips = "bow_block", blend = 0.25 },
    prone_block = {},
    holster = { clips = "bow_holster" },
    draw = { clips = "bow_draw", blend = 0.3 },
    crouch_holster = { clips = "bow_crouch_holster" },
    crouch_draw = { clips = "bow_crouch_draw", blend = 0.3 },
    prone_holster = { clips = "bow_prone_holster" },
    prone_draw = { clips = "bow_prone_draw" },
  },

  actions = {
    fire = {
      on = "fire", priority = 30, when = "ammo > 0", cancel_when = "pressed.reload and drawing",
      phases = {
        { name = "draw", seconds = 0.2, tags = "drawing", lock = "sprint" },
        { name = "hold", wait_while = "held.fire", tags = "drawing", lock = "sprint",
          modifier = { scale = { speed = 0.6 } },
          finish = { set = { power = "action_time / 0.8" } } }, -- a var's max caps it
        { name = "release", seconds = 0.3,
          enter = { add = { ammo = -1 }, emit = "shot", noise = 6,
            projectile = { speed = "20 + 40 * power", damage = "15 + 45 * power" } } },
      },
    },
  },
}
