-- Turns a pose's channels into the rotation of every joint: the spine bends evenly, and limbs reach by IK.
local maths = require "mannequin.maths"
local pose = require "mannequin.motion.pose"
local skeleton = require "mannequin.skeleton"

local add, subtract, add_scaled, cross = maths.add, maths.subtract, maths.add_scaled, maths.cross
local rotate, multiply, inverse, normalize = maths.rotate, maths.multiply, maths.inverse, maths.normalize

local solve = {}

---@class mannequin.Frame
---@field rotations table<string, mannequin.Rotation> Each from its parent.
---@field hips mannequin.Vector
---@field root mannequin.Vector
---@field root_yaw number
---@field shortfall number Metres by which the worst limb fails to reach.

---@class mannequin.Figure Joints, in the root's space.
---@field at table<string, mannequin.Vector>
---@field turn table<string, mannequin.Rotation>
---@field shortfall number
---@field lying? boolean

local X, Y = { 1, 0, 0 }, { 0, 1, 0 }
local ANKLE = skeleton.named.foot_l.at[2]
solve.HEEL, solve.BALL = { 0, -ANKLE, 0.048 }, { 0, -ANKLE, skeleton.named.toe_l.at[3] }
local HALF_SOLE, JOINT_RADIUS = 0.05, 0.052
local STRAIGHTEST = 0.997 -- of a limb's length: a joint that locks is seen to snap
local TOES_HANG_AT = 0.12 -- metres of lift; lower down, the floor bends them
local FOREARM_TWIST = 0.5 -- its share of the hand's

---@type table<string, mannequin.Vector>
local BONES = {}
for _, joint in ipairs(skeleton.joints) do
  BONES[joint.name] = joint.parent and subtract(joint.at, skeleton.named[joint.parent].at)
end

---Where a joint is, once its parent is placed.
---@param figure mannequin.Figure
---@param name string
---@return mannequin.Vector
local function locate(figure, name)
  local parent = skeleton.named[name].parent
  return add(figure.at[parent], rotate(figure.turn[parent], BONES[name]))
end

---@param figure mannequin.Figure
---@param name string
---@param turn mannequin.Rotation
local function place(figure, name, turn) figure.at[name], figure.turn[name] = locate(figure, name), turn end

---@param body mannequin.Pose
---@return mannequin.Figure
local function trunk(body)
  local pelvis = pose.turn(body.pelvis)
  local chest = multiply(pose.turn(body.torso), pose.turn(body.ribs))
  local head = multiply(pose.turn(body.look), pose.turn(body.cheek))
  local figure = { at = { hips = body.hips }, turn = { root = maths.IDENTITY, hips = pelvis }, shortfall = 0 }
  place(figure, "spine", maths.blend(pelvis, chest, 0.5))
  place(figure, "chest", chest)
  place(figure, "neck", multiply(maths.blend(chest, head, 0.5), maths.angles(-6, 0, 0)))
  place(figure, "head", head)
  return figure
end

---The space that hands are placed in.
---@param body mannequin.Pose
---@param figure mannequin.Figure
---@return mannequin.Vector, mannequin.Rotation
local function carriage(body, figure)
  return add(figure.at.chest, rotate(figure.turn.chest, { 0, BONES.shoulder_l[2], 0 })),
    maths.blend(pose.turn(body.torso), pose.turn(body.look), body.steady)
end

---Swings a knee or an elbow out to the side, as far as keeps it out of the floor.
---@param bulge mannequin.Vector From the line of the limb to the joint.
---@param along mannequin.Vector That line.
---@param room number How far the joint may be below it.
---@return mannequin.Vector
local function above_floor(bulge, along, room)
  if bulge[2] >= -room then return bulge end
  local level = normalize(cross(along, Y))
  local up, radius = cross(level, along), maths.length(bulge)
  local rise = maths.clamp(-room / up[2], -radius, radius)
  local aside = math.sqrt(radius * radius - rise * rise)
  return add_scaled(maths.scale(up, rise), level, maths.dot(bulge, level) < 0 and -aside or aside)
end

---Two-bone IK, with the middle joint toward `pole`.
---@param figure mannequin.Figure
---@param target mannequin.Vector
---@param middle string
---@param last string
---@param pole mannequin.Vector
---@return mannequin.Vector upper, mannequin.Vector lower, mannequin.Vector hinge
local function reach(figure, target, middle, last, pole)
  local start = locate(figure, skeleton.named[middle].parent)
  local a, b, span = maths.length(BONES[middle]), maths.length(BONES[last]), subtract(target, start)
  local distance = math.min(maths.length(span), (a + b) * STRAIGHTEST)
  figure.shortfall = math.max(figure.shortfall, maths.length(span) - distance)
  local along, near = normalize(span), (a * a - b * b + distance * distance) / (2 * distance)
  local bulge = maths.scale(normalize(cross(along, cross(pole, along))), math.sqrt(a * a - near * near))
  if figure.lying then bulge = above_floor(bulge, along, start[2] + along[2] * near - JOINT_RADIUS) end
  local upper = add_scaled(bulge, along, near)
  local lower = subtract(maths.scale(along, distance), upper)
  return normalize(upper), normalize(lower), normalize(cross(bulge, along))
end

---Where a foot's channel puts its ankle.
---@param foot number[]
---@param leg_axis? mannequin.Vector What a splayed leg turns about.
---@return mannequin.Vector, mannequin.Rotation
function solve.ankle(foot, leg_axis)
  local turn = maths.angles(foot[4], foot[5], 0)
  local pivot = foot[4] > 0 and solve.HEEL or solve.BALL
  local at = add(foot, subtract(rotate(maths.about(Y, foot[5]), pivot), rotate(turn, pivot)))
  turn = multiply(maths.about(leg_axis or Y, foot[6]), turn)
  at[2] = foot[2] - math.min(rotate(turn, solve.HEEL)[2], rotate(turn, solve.BALL)[2])
    + HALF_SOLE * math.abs(rotate(turn, X)[2])
  return at, turn
end

---The foot's channel that puts its ankle here.
---@param at mannequin.Vector
---@param pitch number
---@param yaw number
---@return number[]
function solve.foot_under(at, pitch, yaw)
  local from = subtract(at, (solve.ankle(pose.foot(0, 0, 0, pitch, yaw))))
  return pose.foot(from[1], math.max(from[2], 0), from[3], pitch, yaw)
end

---@param figure mannequin.Figure
---@param foot number[]
---@param side mannequin.Side
local function leg(figure, foot, side)
  local suffix, pelvis = side.suffix, figure.turn.hips
  local leg_axis = rotate(pelvis, Y)
  local ankle, turn = solve.ankle(foot, leg_axis)
  local span = subtract(ankle, locate(figure, "thigh" .. suffix))
  -- The knee follows the foot more than the pelvis.
  local across = add_scaled(rotate(turn, X), rotate(maths.about(leg_axis, foot[6]), rotate(pelvis, X)), 0.5)
  local upper, lower, hinge = reach(figure, ankle, "shin" .. suffix, "foot" .. suffix, cross(across, span))
  local right = maths.scale(hinge, -1)
  place(figure, "thigh" .. suffix, maths.from_axes(right, maths.scale(upper, -1), cross(hinge, upper)))
  place(figure, "shin" .. suffix, maths.from_axes(right, maths.scale(lower, -1), cross(hinge, lower)))
  place(figure, "foot" .. suffix, turn)
  local pressed = (1 - maths.smoothstep(0, TOES_HANG_AT, foot[2])) * maths.cos(foot[6])
  place(figure, "toe" .. suffix, multiply(turn, maths.about(X, maths.clamp(-foot[4], 0, 70) * pressed)))
end

---The collar bone goes a little way after the hand.
---@param figure mannequin.Figure
---@param wrist mannequin.Vector
---@param side mannequin.Side
local function shoulder(figure, wrist, side)
  local name, chest = "shoulder" .. side.suffix, figure.turn.chest
  local to = rotate(inverse(chest), subtract(wrist, locate(figure, name)))
  local raise = -6 + 28 * maths.smoothstep(-0.35, 0.55, to[2])
  place(figure, name, multiply(chest, maths.angles(0, -28 * to[3] * side.out, raise * side.out)))
end

---@param figure mannequin.Figure
---@param side mannequin.Side
---@param curl number
local function fingers(figure, side, curl)
  local suffix, out = side.suffix, side.out
  local hand = figure.turn["hand" .. suffix]
  place(figure, "fingers" .. suffix, multiply(hand, maths.angles(0, 0, -out * 80 * curl)))
  place(figure, "fingertips" .. suffix, multiply(hand, maths.angles(0, 0, -out * 170 * curl)))
  place(figure, "thumb" .. suffix, multiply(hand, maths.angles(-12 - 43 * curl, out * 18 * (1 - curl), 0)))
end

---@param figure mannequin.Figure
---@param side mannequin.Side
---@param hand number[] In the root's space.
---@param pull mannequin.Vector On the elbow.
local function arm(figure, side, hand, pull)
  local suffix, out, held = side.suffix, side.out, pose.turn_of(hand)
  shoulder(figure, hand, side)
  -- An elbow hangs down and back, and goes where the wrist need bend least.
  local pole = add(add(pull, rotate(held, { 0, 0, 1 })), rotate(figure.turn.chest, { out * 0.2, -0.6, 0.35 }))
  local upper, lower, hinge = reach(figure, hand, "forearm" .. suffix, "hand" .. suffix, pole)
  local up = maths.scale(hinge, out)
  upper, lower = maths.scale(upper, out), maths.scale(lower, out)
  local forearm = maths.from_axes(lower, up, cross(lower, up))
  local turn = multiply(held, inverse(maths.from_axes({ 0, out, 0 }, { 0, 0, -1 }, { -out, 0, 0 })))
  local bent = multiply(inverse(forearm), turn)
  local twist = 2 * maths.atan2(bent[4] < 0 and -bent[1] or bent[1], math.abs(bent[4]))
  place(figure, "upper_arm" .. suffix, maths.from_axes(upper, up, cross(upper, up)))
  place(figure, "forearm" .. suffix, multiply(forearm, maths.about(X, twist * FOREARM_TWIST)))
  place(figure, "hand" .. suffix, turn)
end

---@param origin mannequin.Vector
---@param turn mannequin.Rotation
---@param hand number[]
---@return number[]
local function carried(origin, turn, hand)
  return pose.wrist(add(origin, rotate(turn, hand)), multiply(turn, pose.turn_of(hand)))
end

---A hand's channel, from its place in the root's space: for one that rests on something.
---@param body mannequin.Pose
---@param hand number[]
---@return number[]
function solve.pinned(body, hand)
  local origin, turn = carriage(body, trunk(body))
  return carried(rotate(inverse(turn), maths.scale(origin, -1)), inverse(turn), hand)
end

---Every joint's place, before any tumble.
---@param body mannequin.Pose
---@return mannequin.Figure
function solve.figure(body)
  local figure = trunk(body)
  figure.lying = pose.is_lying(body)
  local origin, turn = carriage(body, figure)
  local right = carried(origin, turn, body.hand_r)
  local weapon = pose.turn_of(right)
  local supporting = carried(subtract(right, pose.to_wrist(pose.RIGHT, weapon)), weapon, body.support)
  local left = pose.between(carried(origin, turn, body.hand_l), supporting, body.both)
  for _, side in ipairs(pose.SIDES) do
    leg(figure, body[side.foot], side)
    arm(figure, side, side == pose.LEFT and left or right, rotate(turn, body[side.elbow]))
    fingers(figure, side, body[side.curl])
  end
  return figure
end

---@param body mannequin.Pose
---@return mannequin.Frame
function solve.frame(body)
  local figure, rotations = solve.figure(body), {}
  for _, joint in ipairs(skeleton.joints) do
    if joint.parent then
      rotations[joint.name] = multiply(inverse(figure.turn[joint.parent]), figure.turn[joint.name])
    end
  end
  rotations.hips = multiply(pose.turn(body.tumble), rotations.hips)
  return {
    rotations = rotations, hips = add_scaled(body.hips, Y, body.rise),
    root = body.root, root_yaw = body.root_yaw, shortfall = figure.shortfall,
  }
end

return solve
