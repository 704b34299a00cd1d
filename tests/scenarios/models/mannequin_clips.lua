-- The clips that the mannequin's generator makes, measured from their joint rotations alone.
local yomp = require "yomp"

local root = debug.getinfo(1, "S").source:match "^@(.-)tests/scenarios/"
package.path = root .. "scripts/?.lua;" .. package.path
local maths = require "mannequin.maths"
local skeleton = require "mannequin.skeleton"

local MILLIMETRE = 0.001
local PIVOTS = { { 0, -0.085, 0.048 }, { 0, -0.085, -0.135 } } -- the heel and the ball, from the ankle

local function clips_matching(t, ...)
  local found = {}
  for _, pattern in ipairs { ... } do
    local before = #found
    for _, clip in ipairs(require "mannequin.clips") do
      if clip.name:match(pattern) then found[#found + 1] = clip end
    end
    t:ok(#found > before, "no clip matches " .. pattern)
  end
  return found
end

-- A point that a joint carries, in the world.
local function point_on(frame, name, point)
  while name ~= "root" do
    local joint = skeleton.named[name]
    local bone = name == "hips" and frame.hips or maths.subtract(joint.at, skeleton.named[joint.parent].at)
    point, name = maths.add(bone, maths.rotate(frame.rotations[name], point)), joint.parent
  end
  return maths.add(frame.root, maths.rotate(maths.angles(0, frame.root_yaw, 0), point))
end

local function distance(a, b) return maths.length(maths.subtract(a, b)) end

-- A point of the weapon in the right hand: its barrel lies along the fingers, and its top along the thumb.
local function on_weapon(frame, at)
  return point_on(frame, "hand_r", { 0.08 - at[3], at[1] - 0.03, -at[2] })
end

local ON_FOOT = { "walk_", "jog_", "sprint", "crouch_[fblr]+$", "crouch_run", "turn", "stop_", "land",
  "crouch_down", "slash", "knife_stab" }

local function on_foot(t)
  local clips = {}
  for _, clip in ipairs(clips_matching(t, unpack(ON_FOOT))) do
    if not clip.name:match "jump_sprint" then clips[#clips + 1] = clip end
  end
  return clips
end

yomp.scenario("the mannequin's heels and balls stay where they are put, and never sink", function(t)
  for _, clip in ipairs(on_foot(t)) do
    for _, foot in ipairs { "foot_l", "foot_r" } do
      local slide, depth, contacts = 0, 0, 0
      for _, pivot in ipairs(PIVOTS) do
        local before
        for _, frame in ipairs(clip.frames) do
          local at = point_on(frame, foot, pivot)
          local down = at[2] < MILLIMETRE / 10
          if down and before then slide, contacts = math.max(slide, distance(at, before)), contacts + 1 end
          before, depth = down and at, math.max(depth, -at[2])
        end
      end
      t:ok(contacts > 0 and slide < MILLIMETRE and depth < MILLIMETRE,
        ("%s, %s: %d contacts, slides %g m, sinks %g m"):format(clip.name, foot, contacts, slide, depth))
    end
  end
end)

yomp.scenario("the mannequin's limbs reach what they are sent to", function(t)
  for _, clip in ipairs(clips_matching(t, ".")) do
    local worst = 0
    for _, frame in ipairs(clip.frames) do worst = math.max(worst, frame.shortfall) end
    t:ok(worst < MILLIMETRE, ("%s falls short by %g m"):format(clip.name, worst))
  end
end)

yomp.scenario("the mannequin's loops end as they begin", function(t)
  local ASIDE = { 0.1, 0.1, 0.1 }
  local function on_the_spot(frame)
    return { rotations = frame.rotations, hips = frame.hips, root = { 0, 0, 0 }, root_yaw = 0 }
  end
  local loops = clips_matching(t, "idle$", "loop", "turn", "prone_.$", "^swim", "^climb", "walk_", "jog_")
  for _, clip in ipairs(loops) do
    local first, last, gap = on_the_spot(clip.frames[1]), on_the_spot(clip.frames[#clip.frames]), 0
    for _, joint in ipairs(skeleton.joints) do
      gap = math.max(gap, distance(point_on(first, joint.name, ASIDE), point_on(last, joint.name, ASIDE)))
    end
    t:ok(gap < MILLIMETRE or clip.name:match "jump_idle", ("%s is open by %g m"):format(clip.name, gap))
  end
end)

yomp.scenario("the mannequin's left wrist is on a gun's grip", function(t)
  for gun, grip in pairs { rifle = { -0.05, -0.02, -0.23 }, pistol = { -0.07, -0.03, 0.06 } } do
    local held = clips_matching(t, gun .. ".*idle", gun .. ".*walk", gun .. ".*jog", gun .. ".*offset")
    for _, clip in ipairs(held) do
      local worst = 0
      for _, frame in ipairs(clip.frames) do
        worst = math.max(worst, distance(point_on(frame, "hand_l", { 0, 0, 0 }), on_weapon(frame, grip)))
      end
      t:ok(worst < MILLIMETRE, ("%s is off the grip by %g m"):format(clip.name, worst))
    end
  end
end)

yomp.scenario("the mannequin's cuts and punches pass before its chest while they can hurt", function(t)
  local BLADE, FIST = { 0, 0.23, 0 }, { 0, 0, 0 }
  for name, blow in pairs {
    knife_slash = { BLADE, 0.12, 0.24 }, knife_backslash = { BLADE, 0.1, 0.22 },
    knife_stab = { BLADE, 0.2, 0.32 },
    punch = { FIST, 0.08, 0.18 }, heavy_blow = { FIST, 0.15, 0.27 },
  } do
    local clip, reach = clips_matching(t, "^" .. name .. "$")[1], 0
    for i, frame in ipairs(clip.frames) do
      local time = clip.seconds * (i - 1) / (#clip.frames - 1)
      local tip = maths.subtract(on_weapon(frame, blow[1]), frame.root)
      local before_chest = math.abs(tip[1]) < 0.25 and math.abs(tip[2] - 1.3) < 0.25
      if before_chest and time >= blow[2] and time <= blow[3] then reach = math.max(reach, -tip[3]) end
    end
    t:ok(reach > 0.75 and reach < 1.25, ("%s reaches %g m"):format(name, reach))
  end
end)
