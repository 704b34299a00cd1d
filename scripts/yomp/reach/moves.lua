-- One try of a search: a few seconds of what a player might do, chosen at random.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"

local moves = {}

local LONGEST_WAIT, LONGEST_RUN, LONGEST_FLIGHT = 10, 3, 5 -- seconds

-- The engine's buttons that are held for a whole try, and how often.
local GAITS = { sprint = 0.75, climb = 0.3, crouch = 0.06, prone = 0.05, aim = 0.02 }
-- The keys of an action that make its button worth pressing, and how much.
local WORTH =
  { move = 4, blink = 4, impulse = 4, interact = 2, blast = 1, apply = 1, modifier = 1, stop = 1 }

---@class yomp.Repertoire
---@field gaits string[]
---@field tricks string[] Buttons to press, the likelier ones more than once.
---@field buttons string[] All of both, once.
---@field jumps boolean
---@field coyote number

---@param rule table
---@return integer
local function worth_of(rule)
  local most = 0
  for _, key in ipairs(keys_of(rule)) do
    local value = rule[key]
    local given = value and value ~= 0 and (type(value) ~= "table" or next(value) ~= nil)
    most = math.max(most, given and WORTH[key] or 0, type(value) == "table" and worth_of(value) or 0)
  end
  return most
end

---@param names string[]
---@param known string[]
---@return table<string, true>
local function set_of_buttons(names, known)
  local set = {}
  for _, name in ipairs(names) do
    for _, button in ipairs(known) do
      set[name] = set[name] or button == name
    end
    if not set[name] then
      error(("there is no button '%s'%s"):format(name, core.hint(tostring(name), known)), 0)
    end
  end
  return set
end

---@param rules table A character's.
---@param only? string[]
---@param without? string[]
---@return yomp.Repertoire
function moves.repertoire(rules, only, without)
  local asked, barred =
    set_of_buttons(only or {}, rules.buttons), set_of_buttons(without or {}, rules.buttons)
  local worth, stock = { jump = 8 }, #core.fields().buttons
  for _, action in ipairs(rules.actions) do
    local button = action.on.press or action.on.hold or action.on.release
    if button then worth[button] = math.max(worth[button] or 0, worth_of(action)) end
  end
  local found = { gaits = {}, tricks = {}, buttons = {}, jumps = false, coyote = rules.jump.coyote }
  for index, button in ipairs(rules.buttons) do
    -- A profile's own button may drive a hook or a modifier, which cannot be seen into.
    local count =
      math.max(worth[button] or 0, (index > stock or asked[button]) and not GAITS[button] and 1 or 0)
    if (asked[button] or not only) and not barred[button] and (count > 0 or GAITS[button]) then
      table.insert(found.buttons, button)
      found.gaits[#found.gaits + 1] = GAITS[button] and button or nil
      found.jumps = found.jumps or button == "jump"
      for _ = 1, count do
        table.insert(found.tricks, button)
      end
    end
  end
  return found
end

---@param value number
---@return number
local function rounded(value) return math.floor(value * 100 + 0.5) / 100 end

---@param runner yomp.Explorer
---@param random yomp.Random
local function set_off(runner, random)
  local hero, kind = runner.hero, random:between(0, 1)
  local yaw, last_pitch = hero.yaw, hero.pitch
  hero:look_at(runner.goal)
  local direct, pitch = hero.yaw, hero.pitch
  hero:input { yaw = yaw, pitch = last_pitch } -- only what is given through the runner may last
  if kind < 0.35 then
    yaw = direct
  elseif kind < 0.5 then
    yaw = direct + random:between(-40, 40)
  elseif kind < 0.7 then
    yaw = 90 * math.floor(direct / 90 + random:between(-0.5, 1.5)) -- levels are mostly built square
  elseif kind < 0.93 then
    yaw = random:between(-180, 180)
  end
  local sideways = hero.mode == "climb" and random:chance(0.4)
  local free = random:chance(0.3)
  runner:give("input", {
    move = sideways and { random:pick { -1, 1 }, random:pick { -1, 0, 1 } } or { 0, 1 },
    yaw = rounded(yaw),
    pitch = rounded(free and random:between(-85, 85) or pitch),
    rise = free and random:pick { -1, 0, 1 } or rounded(math.max(-1, math.min(pitch / 20, 1))),
  })
end

---@param hero yomp.Character
---@return boolean
local function is_in_air(hero) return hero.mode == "air" end

---@param hero yomp.Character
---@return boolean
local function is_down(hero) return hero.mode ~= "air" and not hero:action "full" end

---@param hero yomp.Character
---@return boolean
local function is_stopped(hero) return hero.mode == "ground" and not hero.moving end

---Runs until the ground ends or something is in the way. From an edge, it goes back to just before.
---@param runner yomp.Explorer
---@param random yomp.Random
---@param coyote number
local function run_to_edge(runner, random, coyote)
  -- A short first step moves all the rest, so that over many tries a tick falls on any point of the edge.
  runner:give("input", { move = { 0, rounded(random:between(0.1, 1)) } })
  runner:advance(1)
  runner:give("input", { move = { 0, 1 } })
  local start, supported = runner:moment(), runner.tick
  runner:advance(runner:ticks(LONGEST_RUN), function(hero)
    if is_in_air(hero) then return true end
    supported = runner.tick
    return is_stopped(hero)
  end)
  if runner:is_over() or not is_in_air(runner.hero) then return end
  local last = runner.tick
  runner:go_back(start)
  runner.world:step(supported - start.tick)
  while supported < last and not is_in_air(runner.hero) do
    runner.world:step()
    supported = supported + 1
  end
  runner.world:events()
  runner:go_back(start)
  local early = random:up_to(random:chance(0.75) and 0.05 or 0.5) - (random:chance(0.7) and coyote or 0)
  runner:advance(supported - 1 - runner:ticks(early) - start.tick)
end

---@param runner yomp.Explorer
---@param random yomp.Random
---@param button string
local function trick(runner, random, button)
  runner:give("press", button)
  runner:hold(button, random:chance(0.75))
  runner:advance(1)
end

---Now and then presses more buttons, turns or lets go of the stick, until it is back on its feet.
---@param runner yomp.Explorer
---@param random yomp.Random
---@param tricks string[]
local function follow_through(runner, random, tricks)
  for _ = 1, random:pick { 0, 0, 1, 1, 2, 3 } do
    if runner:advance(runner:ticks(random:between(0, 0.6)), is_down) then return end
    local kind = random:between(0, 1)
    if kind < 0.6 and tricks[1] then
      trick(runner, random, random:pick(tricks))
    elseif kind < 0.8 then
      set_off(runner, random)
    else
      runner:give("input", { move = { 0, random:pick { 0, -1 } } })
    end
  end
  runner:advance(runner:ticks(LONGEST_FLIGHT), is_down)
end

---@param runner yomp.Explorer
---@param random yomp.Random
---@param repertoire yomp.Repertoire
function moves.try(runner, random, repertoire)
  local hero, tricks = runner.hero, repertoire.tricks
  local climbing = hero.mode == "climb"
  for _, button in ipairs(repertoire.buttons) do
    local share = button == "climb" and climbing and 0.9 or GAITS[button]
    runner:hold(button, share ~= nil and random:chance(share))
  end
  if random:chance(0.15) then -- for a lift, a door, or its breath
    runner:give("input", { move = { 0, 0 }, rise = 0 })
    runner:advance(runner:ticks(random:up_to(LONGEST_WAIT)))
  end
  set_off(runner, random)
  local kind = tricks[1] and random:between(0, 1) or 1
  if kind < 0.45 and hero.mode == "ground" then
    run_to_edge(runner, random, repertoire.coyote)
    trick(runner, random, repertoire.jumps and random:chance(0.5) and "jump" or random:pick(tricks))
  elseif kind < 0.7 then
    runner:advance(runner:ticks(random:up_to(LONGEST_RUN / 2)))
    trick(runner, random, random:pick(tricks))
  else
    runner:advance(runner:ticks(random:between(0.1, LONGEST_RUN)))
  end
  follow_through(runner, random, tricks)
  -- A fall with no end is not worth going on from, but a lift of air or a weightless drift is.
  if is_in_air(hero) and hero.velocity:dot(hero.up) > -hero.height then runner:offer_place(true) end
end

return moves
