-- Every clip of the mannequin, by name. The layers differ on purpose, so that each of the engine's ways of
-- turning, jumping and making do is in use.
local cycle = require "mannequin.motion.cycle"
local footwork = require "mannequin.motion.footwork"
local gaits = require "mannequin.motion.gaits"
local gunplay = require "mannequin.motion.gunplay"
local holds = require "mannequin.motion.holds"
local jumps = require "mannequin.motion.jumps"
local lying = require "mannequin.motion.lying"
local melee = require "mannequin.motion.melee"
local pose = require "mannequin.motion.pose"
local reactions = require "mannequin.motion.reactions"
local solve = require "mannequin.motion.solve"
local timeline = require "mannequin.motion.timeline"
local traversal = require "mannequin.motion.traversal"

---@class mannequin.Clip
---@field name string
---@field seconds number
---@field frames mannequin.Frame[] At even times, from 0 to `seconds`.

---@type mannequin.Clip[]
local clips = {}

local FRAME_RATE = 60 -- of a clip that names none: the engine joins frames with straight lines
local HEADINGS = { f = 0, fr = -45, r = -90, br = -135, b = 180, bl = 135, l = 90, fl = 45 }
local EIGHT, FOUR, FORWARD_ARC = { "f", "fr", "r", "br", "b", "bl", "l", "fl" }, { "f", "r", "b", "l" },
  { "fl", "f", "fr" }
local STANCES = { { "stand", "" }, { "crouch", "crouch_" }, { "prone", "prone_" } }

---@param name string
---@param motion mannequin.Motion
local function add(name, motion)
  local steps, frames = math.floor(motion.seconds * (motion.rate or FRAME_RATE) + 0.5), {}
  for step = 0, steps do
    frames[step + 1] = solve.frame(motion.at(motion.seconds * (step / math.max(steps, 1))))
  end
  clips[#clips + 1] = { name = name, seconds = motion.seconds, frames = frames }
end

---@param name string
---@param gait mannequin.Gait
---@param hold mannequin.Hold
---@param directions string[]
local function add_cycles(name, gait, hold, directions)
  for _, way in ipairs(directions) do add(name .. "_" .. way, cycle.of(gait, hold, HEADINGS[way])) end
end

---@param prefix string
---@param hold mannequin.Hold
local function add_idles(prefix, hold)
  for _, stance in ipairs(STANCES) do add(prefix .. stance[2] .. "idle", footwork.idle(hold[stance[1]])) end
end

---@param prefix string
---@param hold mannequin.Hold
local function add_crawls(prefix, hold)
  for _, way in ipairs(FOUR) do add(prefix .. "prone_" .. way, cycle.crawl(hold, HEADINGS[way])) end
end

---@param prefix string
---@param hold mannequin.Hold
local function add_starts(prefix, hold)
  for _, way in ipairs(FOUR) do
    for _, lead in ipairs(pose.SIDES) do
      add(prefix .. "start_" .. way .. lead.suffix, footwork.start(hold, HEADINGS[way], lead))
    end
  end
end

---@param prefix string
---@param hold mannequin.Hold
local function add_stops(prefix, hold)
  for _, lead in ipairs(pose.SIDES) do add(prefix .. "stop" .. lead.suffix, footwork.stop(hold, lead)) end
end

---@param prefix string
---@param body mannequin.Pose
---@param angles number[]
local function add_turns(prefix, body, angles)
  for _, degrees in ipairs(angles) do
    add(prefix .. "turn_l" .. degrees, footwork.turn(body, degrees))
    add(prefix .. "turn_r" .. degrees, footwork.turn(body, -degrees))
  end
end

---@param prefix string
---@param body mannequin.Pose
local function add_turn_loops(prefix, body)
  add(prefix .. "turn_l", footwork.turn(body, 80, true))
  add(prefix .. "turn_r", footwork.turn(body, -80, true))
end

---@param prefix string
---@param hold mannequin.Hold
local function add_jump_in_parts(prefix, hold)
  add(prefix .. "jump_start", jumps.start(hold, pose.LEFT, 0))
  for _, lead in ipairs(pose.SIDES) do
    add(prefix .. "jump_start" .. lead.suffix, jumps.start(hold, lead, gaits.jog.speed))
  end
  add(prefix .. "jump_loop", jumps.fall(hold))
  add(prefix .. "jump_land", jumps.land(hold))
end

---@param prefix string
---@param hold mannequin.Hold
---@param sprinting mannequin.Hold
local function add_jump_for_each_gait(prefix, hold, sprinting)
  add(prefix .. "jump_idle", jumps.arc(hold, pose.LEFT, 0))
  add(prefix .. "jump_walk", jumps.arc(hold, pose.LEFT, gaits.walk.speed))
  add(prefix .. "jump_jog", jumps.arc(hold, pose.RIGHT, gaits.jog.speed))
  add(prefix .. "jump_sprint", jumps.arc(sprinting, pose.LEFT, gaits.sprint.speed))
end

---Nine poses, named up, down, left, right and centre.
---@param name string
---@param body mannequin.Pose
---@param up number
---@param down number
---@param aside number
local function add_offsets(name, body, up, down, aside)
  for _, row in ipairs { { "u", up }, { "", 0 }, { "d", -down } } do
    for _, column in ipairs { { "l", aside }, { "", 0 }, { "r", -aside } } do
      local word = row[1] .. column[1]
      add(name .. "_" .. (word == "" and "c" or word), gunplay.aiming(body, row[2], column[2]))
    end
  end
end

---@param prefix string
---@param hold mannequin.Hold
---@param place "back"|"hip"|"belt"
---@param side mannequin.Side
local function add_switch(prefix, hold, place, side)
  local holster = gunplay.holster(hold.stand, place, side)
  add(prefix .. "holster", holster)
  add(prefix .. "draw", timeline.reversed(holster))
  holster = gunplay.holster(hold.crouch, place, side)
  add(prefix .. "crouch_holster", holster)
  add(prefix .. "crouch_draw", timeline.reversed(holster))
  holster = lying.holster(hold.prone, side)
  add(prefix .. "prone_holster", holster)
  add(prefix .. "prone_draw", timeline.reversed(holster))
end

---@param prefix string
---@param hold mannequin.Hold
local function add_evasions(prefix, hold)
  for _, name in ipairs { "dodge", "blink", "air_stop" } do add(prefix .. name, reactions[name](hold)) end
end

---What the rifle and the pistol have alike.
---@param gun string
---@param directions string[]
local function add_gun(gun, directions)
  local prefix, low, aimed = gun .. "_", holds[gun], holds[gun .. "_aimed"]
  add_idles(prefix, low)
  add_idles(prefix .. "aim_", aimed)
  add(prefix .. "fidget", footwork.look_round(low.stand))
  add_cycles(prefix .. "walk", gaits.walk, low, directions)
  add_cycles(prefix .. "jog", gaits.jog, low, directions)
  add_cycles(prefix .. "crouch", gaits.crouch, low, directions)
  add_cycles(prefix .. "aim_walk", gaits.stalk, aimed, directions)
  add_cycles(prefix .. "aim_jog", gaits.trot, aimed, directions)
  add_cycles(prefix .. "sprint", gaits.sprint, holds[gun .. "_sprinting"], FORWARD_ARC)
  add_stops(prefix, low)
  add_evasions(prefix, low)
  add(prefix .. "prone_block", lying.block(low.prone))
  add(prefix .. "raise", gunplay.raise(low.stand, aimed.stand))
  add(prefix .. "lower", gunplay.lower(low.stand, aimed.stand))
  add_offsets(prefix .. "offset", aimed.stand, 90, 90, 90)
  add_offsets(prefix .. "crouch_offset", aimed.crouch, 90, 90, 90)
  add_offsets(prefix .. "prone_offset", aimed.prone, 45, 20, 60)
end

-- The character's own layer, which is also that of empty hands.
local unarmed = holds.unarmed
add_idles("", unarmed)
add("fidget_look", footwork.look_round(unarmed.stand))
add("fidget_stretch", footwork.loosen_up(unarmed.stand))
add_cycles("walk", gaits.walk, unarmed, EIGHT)
add_cycles("jog", gaits.jog, unarmed, EIGHT)
add_cycles("crouch", gaits.crouch, unarmed, EIGHT)
add_crawls("", unarmed)
add_starts("", unarmed)
add_stops("", unarmed)
add_turns("", unarmed.stand, { 90, 180 })
add_turns("crouch_", unarmed.crouch, { 90 })
add_jump_in_parts("", unarmed)
add("crouch_down", footwork.crouch_down(unarmed))
add("crouch_up", footwork.crouch_up(unarmed))
add("prone_down", footwork.prone_down(unarmed))
add("prone_up", timeline.reversed(footwork.prone_down(unarmed)))
add("die", reactions.fall_back(unarmed.stand))
add("crouch_die", reactions.fall_back(unarmed.crouch))
add("prone_die", reactions.slump())
add("flinch", reactions.flinch(unarmed.stand, 1))
add("block", gunplay.block(unarmed.stand, melee.GUARD))
add_switch("", unarmed, "belt", pose.RIGHT)
add_evasions("", unarmed)
add("use", reactions.use())
add("interact", reactions.interact())
add("prone_use", lying.reach(unarmed.prone, pose.left({ 0, -0.1, -0.26 }, { 10, -60, -20 }), 0.6))
add("prone_interact", lying.reach(unarmed.prone, pose.left({ -0.12, -0.12, -0.56 }, { 10, -5, -60 }), 0.3))
add("prone_block", lying.block(unarmed.prone))
add("prone_punch", lying.jab(unarmed.prone, { 5, 8, 80 }))
for _, name in ipairs { "punch", "heavy_blow" } do add(name, melee[name]()) end
for _, name in ipairs { "swim", "swim_idle", "climb", "climb_r", "climb_idle", "mantle", "vault" } do
  add(name, traversal[name]())
end

local rifle = holds.rifle
add_gun("rifle", EIGHT)
add_crawls("rifle_", rifle)
add_starts("rifle_", rifle)
add_turn_loops("rifle_", rifle.stand)
add_turn_loops("rifle_aim_", holds.rifle_aimed.stand)
add_turn_loops("rifle_crouch_", rifle.crouch)
add_jump_in_parts("rifle_", rifle)
add_switch("rifle_", rifle, "back", pose.RIGHT)
add("rifle_fire_single", gunplay.rifle_fire())
add("rifle_clear", gunplay.rifle_clear())
add("rifle_block", gunplay.block(rifle.stand, { hand_r = pose.right({ 0.17, -0.02, -0.3 }, { 22, 72, 0 }) }))
for _, stance in ipairs(STANCES) do
  add("rifle_" .. stance[2] .. "reload", gunplay.rifle_reload(rifle[stance[1]]))
end

local pistol = holds.pistol
add_gun("pistol", FOUR)
add_turns("pistol_", pistol.stand, { 45, 90, 135, 180 })
add_jump_for_each_gait("pistol_", pistol, holds.pistol_sprinting)
add_switch("pistol_", pistol, "hip", pose.RIGHT)
add("pistol_fire", gunplay.pistol_fire())
add("pistol_clear", gunplay.pistol_clear())
add("pistol_block", gunplay.block(pistol.stand, { hand_r = pose.right({ 0.03, 0.1, -0.3 }, { 62, 10, 0 }) }))
add("pistol_reload", gunplay.pistol_reload(pistol.stand))
add("pistol_prone_reload", gunplay.pistol_reload(pistol.prone))

-- The knife's directions are named by degrees to the right, and some are left out.
local knife = holds.knife
add_idles("knife_", knife)
for _, set in ipairs {
  { "walk", gaits.walk, { 0, 45, 90, 135, 180, 225, 270, 315 } },
  { "jog", gaits.jog, { 0, 45, 90, 180, 270, 315 } },
  { "crouch_run", gaits.crouch_run, { 0, 90, 135, 180, 225, 270 } },
} do
  for _, angle in ipairs(set[3]) do
    add(("knife_%s_%d"):format(set[1], angle), cycle.of(set[2], knife, angle < 180 and -angle or 360 - angle))
  end
end
add("knife_sprint", cycle.of(gaits.sprint, knife, 0))
add_turns("knife_", knife.stand, { 90, 180 })
add_jump_for_each_gait("knife_", knife, knife)
for _, name in ipairs { "slash", "backslash", "stab" } do
  add("knife_" .. name, melee[name]())
  add("knife_crouch_" .. name, melee.crouched(melee[name]()))
end
add("knife_prone_stab", lying.jab(knife.prone, { -40, 8, 10 }))
add("knife_hit", reactions.flinch(knife.stand, 1.7))
add("knife_death", reactions.fall_forward(knife.stand))

add("shotgun_fire", gunplay.shotgun_fire())
for _, set in ipairs { { "shotgun_", rifle.stand }, { "shotgun_prone_", rifle.prone } } do
  local open, shell, close = gunplay.shotgun_reload(set[2])
  add(set[1] .. "open", open)
  add(set[1] .. "shell", shell)
  add(set[1] .. "close", close)
end

add_idles("bow_", holds.bow)
add("bow_aim_idle", footwork.idle(holds.bow_aimed.stand))
add_offsets("bow_offset", holds.bow_aimed.stand, 90, 90, 90)
add_switch("bow_", holds.bow, "back", pose.LEFT)
add("bow_block", gunplay.block(holds.bow.stand,
  pose.with(melee.GUARD, { hand_l = pose.left({ -0.04, 0.06, -0.42 }, { 15, -15, -55 }) })))
add("bow_fire", gunplay.bow_fire())
add("bow_prone_fire", lying.bow_fire(holds.bow.prone))

add("grenade_idle", footwork.idle(holds.grenade.stand))
add("grenade_throw", gunplay.throw())
add("grenade_prone_throw", lying.throw(holds.grenade.prone))

return clips
