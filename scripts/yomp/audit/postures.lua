-- The ways in which a character can hold itself and move: each stance and gait, aimed and not.

local postures = {}

---Seconds that a change of posture is given, and the most that a speed may take to settle.
local CHANGING, PATIENCE = 1.2, 6
---Speeds within this many m/s are the same.
local SAME_SPEED = 0.01

---@class yomp.Posture
---@field name string Such as "aim jog" or "crouch".
---@field still string Its name at rest, such as "aim idle".
---@field stance string
---@field gait string
---@field aim boolean

---@param ... string|false
---@return string
local function words(...)
  local kept = {}
  for _, word in ipairs { ... } do
    kept[#kept + 1] = word or nil
  end
  return table.concat(kept, " ")
end

---@param stance string
---@param gait string
---@param aim boolean
---@return yomp.Posture
function postures.of(stance, gait, aim)
  local low = stance ~= "stand" and stance
  return {
    name = words(aim and "aim", low, not (low and gait == "jog") and gait),
    still = words(aim and "aim", low, "idle"),
    stance = stance,
    gait = gait,
    aim = aim,
  }
end

---@param heading number Degrees left of forward.
---@return string
function postures.direction(heading)
  heading = (heading + 180) % 360 - 180
  if heading % 180 == 0 then return heading == 0 and "forward" or "back" end
  return ("%s %g"):format(heading > 0 and "left" or "right", math.abs(heading))
end

---@param posture yomp.Posture
---@param heading? number With none, it stays where it is.
---@return table input
function postures.input(posture, heading)
  local angle = math.rad(heading or 0)
  return {
    move = heading and { -math.sin(angle), math.cos(angle) } or { 0, 0 },
    crouch = posture.stance == "crouch",
    prone = posture.stance == "prone",
    walk = posture.gait == "walk",
    sprint = posture.gait == "sprint",
    aim = posture.aim,
  }
end

---Runs until the character's velocity stops changing.
---@param stage yomp.Stage
function postures.settle(stage)
  local before = stage.hero.velocity
  stage:run(PATIENCE, function(hero)
    local change = (hero.velocity - before):length() * stage.world.hz
    before = hero.velocity
    return change < SAME_SPEED
  end)
end

---Takes up a posture, and waits until it is steady.
---@param stage yomp.Stage
---@param posture yomp.Posture
---@param heading? number
---@return boolean possible
function postures.assume(stage, posture, heading)
  local hero = stage.hero
  hero:input(postures.input(posture, heading))
  postures.settle(stage)
  stage:run(CHANGING)
  return hero.stance == posture.stance and hero.aiming == posture.aim
end

---Those that the character has, without any whose gait button changes nothing.
---@param stage yomp.Stage
---@return yomp.Posture[]
function postures.list(stage)
  local found = {}
  for _, aim in ipairs { false, true } do
    for _, stance in ipairs { "stand", "crouch", "prone" } do
      local usual
      for _, gait in ipairs { "jog", "walk", "sprint" } do
        local posture = postures.of(stance, gait, aim)
        stage:restart()
        local possible = postures.assume(stage, posture, 0) and stage.hero.moving
        if possible and not (usual and math.abs(stage.hero.speed - usual) < SAME_SPEED) then
          found[#found + 1], usual = posture, usual or stage.hero.speed
        end
      end
    end
  end
  return found
end

return postures
