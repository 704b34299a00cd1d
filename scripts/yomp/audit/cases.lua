-- What a character is put through. The report and the contact sheets share these.

local action_cases = require "yomp.audit.action_cases"
local postures = require "yomp.audit.postures"

local cases = {}

local DIRECTIONS = 16
---In this many strides, each foot has one whole contact, wherever they begin.
local STRIDES = 1.75
---Seconds: watched at rest; for a transition to die away; and the most spent waiting for anything.
local RESTING, AFTERMATH, PATIENCE = 2, 0.8, 5
---A fidget is waited for this long.
local BOREDOM = 20
---A pop depends on where in the stride it comes, so the cases of one row are staggered by this many seconds.
local STAGGER = 0.09
---Degrees a second: a brisk turn of the mouse.
local VIEW_RATE = 360
---Metres, for a soft landing and a hard one.
local DROPS = { 0.7, 4 }

local WALK, JOG = postures.of("stand", "walk", false), postures.of("stand", "jog", false)

---@alias yomp.AddCase fun(kind: string, row: string, name: string, play: fun(stage: yomp.Stage): boolean?)

---@param stage yomp.Stage
---@param strides number
local function watch_strides(stage, strides)
  stage:watch()
  local phase, covered = stage.hero.phase, 0
  stage:run(PATIENCE, function(hero)
    covered, phase = covered + math.abs((hero.phase - phase + 0.5) % 1 - 0.5), hero.phase
    return covered >= strides
  end)
end

---@param add yomp.AddCase
---@param posture yomp.Posture
---@param strides number
local function add_cycles(add, posture, strides)
  if posture.gait == "jog" then
    add("idle", posture.still, posture.still, function(stage)
      postures.assume(stage, posture)
      stage:watch()
      stage:run(RESTING)
    end)
  end
  for heading = 0, 359, 360 / DIRECTIONS do
    add("cycle", posture.name, posture.name .. " " .. postures.direction(heading), function(stage)
      postures.assume(stage, posture, heading)
      watch_strides(stage, strides)
    end)
  end
end

---From one steady posture and heading to another.
---@param from yomp.Posture
---@param from_heading? number
---@param to yomp.Posture
---@param to_heading? number
---@param delay number
---@return fun(stage: yomp.Stage): boolean
local function change(from, from_heading, to, to_heading, delay)
  return function(stage)
    if not postures.assume(stage, from, from_heading) then return false end
    stage:run(delay)
    stage:watch()
    stage.hero:input(postures.input(to, to_heading))
    postures.settle(stage)
    stage:run(AFTERMATH)
    return stage.hero.stance == to.stance and stage.hero.aiming == to.aim
  end
end

---@param add yomp.AddCase
---@param posture yomp.Posture
local function add_starts_and_stops(add, posture)
  for index, heading in ipairs { 0, 90, 180, 315 } do
    local name, delay = posture.name .. " " .. postures.direction(heading), index * STAGGER
    add("start", "start", "start " .. name, change(posture, nil, posture, heading, 0))
    add("stop", "stop", "stop " .. name, change(posture, heading, posture, nil, delay))
    add("reverse", "reverse", "reverse " .. name, change(posture, heading, posture, heading + 180, delay))
  end
end

---@param add yomp.AddCase
---@param posture yomp.Posture
local function add_turns(add, posture)
  for _, angle in ipairs { 45, -90, 135, -180 } do
    local name = ("turn %s %s %d"):format(posture.still, angle > 0 and "left" or "right", math.abs(angle))
    add("turn", "turn", name, function(stage)
      postures.assume(stage, posture)
      stage:watch()
      local ticks = math.ceil(math.abs(angle) / VIEW_RATE * stage.world.hz)
      for tick = 1, ticks do
        stage.hero:input { yaw = angle * tick / ticks }
        stage:run(1 / stage.world.hz)
      end
      stage:run(AFTERMATH)
      stage:run(PATIENCE, function(hero) return hero.state ~= "turn" end)
      stage:run(AFTERMATH / 2)
    end)
  end
end

---@param hero yomp.Character
---@return boolean
local function is_grounded(hero) return hero.grounded end

---@param add yomp.AddCase
---@param posture yomp.Posture
local function add_jumps(add, posture)
  for index, heading in ipairs(posture.gait == "jog" and { 0, 90, 180, false } or { 0 }) do
    local name = heading and posture.name .. " " .. postures.direction(heading) or posture.still
    add("jump", "jump", "jump " .. name, function(stage)
      postures.assume(stage, posture, heading or nil)
      stage:run(index * STAGGER)
      stage:watch()
      stage.hero:press "jump"
      if not stage:run(AFTERMATH, function(hero) return not hero.grounded end) then return false end
      stage:run(PATIENCE, is_grounded)
      stage:run(AFTERMATH)
    end)
  end
end

---@param add yomp.AddCase
local function add_landings(add)
  for _, height in ipairs(DROPS) do
    for _, heading in ipairs { false, 0 } do
      add("land", "land", ("land %s from %g m"):format(heading and "jog" or "idle", height), function(stage)
        postures.assume(stage, JOG, heading or nil)
        local hero, velocity = stage.hero, stage.hero.velocity
        hero:teleport(hero.position + { 0, height, 0 })
        hero:push(velocity)
        -- A teleport is a cut, and no transition.
        stage:run(PATIENCE, function() return not hero.grounded end)
        stage:watch()
        stage:run(PATIENCE, is_grounded)
        stage:run(AFTERMATH)
      end)
    end
  end
end

---Every change of one thing alone: stance, aim or gait.
---@param add yomp.AddCase
---@param from yomp.Posture
---@param to yomp.Posture
---@param delay number
local function add_changes(add, from, to, delay)
  local same_stance, same_aim = from.stance == to.stance, from.aim == to.aim
  local moving = ("%s to %s"):format(from.name, to.name)
  if from.gait == "jog" and to.gait == "jog" and same_stance ~= same_aim then
    local kind = same_aim and "stance" or "aim"
    add(kind, kind, ("%s to %s"):format(from.still, to.still), change(from, nil, to, nil, 0))
    add(kind, kind, moving, change(from, 0, to, 0, delay))
  elseif same_stance and same_aim and from.gait ~= to.gait then
    add("gait", "gait", moving, change(from, 0, to, 0, delay))
  end
end

---Steady cases come first.
---@param stage yomp.Stage
---@param others string[] Weapons to swap to.
---@param strides? number To watch of each cycle.
---@return yomp.Case[]
function cases.list(stage, others, strides)
  local found, all = {}, postures.list(stage)
  ---@type yomp.AddCase
  local function add(kind, row, name, play)
    found[#found + 1] = { kind = kind, row = row, name = name, play = play }
  end
  for _, posture in ipairs(all) do
    add_cycles(add, posture, strides or STRIDES)
  end
  add("fidget", "fidget", "fidget", function()
    stage:watch()
    stage:run(BOREDOM)
  end)
  for _, posture in ipairs(all) do
    add_starts_and_stops(add, posture)
    if posture.gait == "jog" then add_turns(add, posture) end
    if posture.stance == "stand" then add_jumps(add, posture) end
    for index, other in ipairs(all) do
      add_changes(add, posture, other, index * STAGGER)
    end
  end
  add_landings(add)
  action_cases.add(found, stage, others)
  return found
end

---@param case yomp.Case
---@return boolean
function cases.is_steady(case) return case.kind == "idle" or case.kind == "cycle" end

---On the stairs and the ramp. They are for the eye: the figures take the ground to be level.
---@return yomp.Case[]
function cases.on_slopes()
  local found = {}
  local function add(name, marker, yaw, posture, heading)
    local function play(stage)
      stage.hero:teleport(marker)
      stage.hero:input { yaw = yaw }
      postures.assume(stage, JOG)
      postures.assume(stage, posture, 0)
      if heading then return watch_strides(stage, 1) end
      stage.hero:input { yaw = 90 }
      postures.assume(stage, posture)
      stage:watch()
      stage:run(RESTING)
    end
    found[#found + 1] = { kind = "slope", row = "slope", name = name, play = play }
  end
  add("stairs walk up", "stairs", 0, WALK, 0)
  add("stairs jog up", "stairs", 0, JOG, 0)
  add("stairs walk down", "top", 180, WALK, 0)
  add("stairs idle", "stairs", 0, WALK)
  add("ramp walk up", "ramp", 0, WALK, 0)
  add("ramp idle", "ramp", 0, WALK)
  return found
end

return cases
