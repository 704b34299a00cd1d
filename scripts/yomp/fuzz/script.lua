-- Makes up the inputs of one run. Each run has habits of its own, with most buttons left out and a few
-- pressed often: an even mix of all of them would interrupt everything, and so get nowhere.

local LONGEST_PAUSES = { 0.15, 0.6, 0.6, 2 } -- seconds between inputs, of which a run takes one
local FORWARD = { 0, 1 }
local MOVES = { FORWARD, FORWARD, FORWARD, FORWARD, { 0, 0 }, { 0, -1 }, { 1, 0 }, { -1, 0 }, { 0.5, 0.5 } }
local FAVOURITES = { jump = true, climb = true, fire = true, reload = true } -- in most runs
local DAMAGES = { 1, 1, 1, 10, 30, 1000 }

---@alias yomp.Habit fun(): string, any

---@param random yomp.Random
---@param button string
---@return yomp.Habit
local function pressing(random, button)
  local taps, held = random:pick { 0, 0.5, 1 }, false
  return function()
    if not held and random:chance(taps) then return "press", button end
    held = not held
    return "input", { [button] = held }
  end
end

---@param random yomp.Random
---@param buttons string[]
---@param weapons string[]
---@return yomp.Habit[] habits The commoner ones more than once. Each gives a call and its argument.
local function choose_habits(random, buttons, weapons)
  local habits = {}
  local function add(share, habit)
    for _ = 1, random:chance(share) and random:pick { 1, 2, 4 } or 0 do
      habits[#habits + 1] = habit
    end
  end
  local function whole(most) return math.floor(random:between(-most, most + 1)) end
  add(1, function() return "input", { move = random:pick(MOVES) } end)
  add(0.9, function() return "input", { yaw = random:chance(0.3) and 45 * whole(4) or whole(180) } end)
  add(0.3, function() return "input", { pitch = whole(89) } end)
  add(0.4, function() return "input", { rise = whole(1) } end)
  add(0.25, function() return "hurt", random:pick(DAMAGES) end)
  add(weapons[2] and 0.25 or 0, function() return "equip", random:pick(weapons) end)
  local share = random:pick { 0.15, 0.4, 0.8 }
  for _, button in ipairs(buttons) do
    add(FAVOURITES[button] and 0.7 or share, pressing(random, button))
  end
  return habits
end

---@param random yomp.Random
---@param buttons string[]
---@param weapons string[] Those that it may ask for.
---@param ticks integer
---@param hz number
---@return yomp.Input[]
return function(random, buttons, weapons, ticks, hz)
  local habits, pause = choose_habits(random, buttons, weapons), random:pick(LONGEST_PAUSES)
  local list, tick = {}, 0
  -- A marker mostly faces something worth walking into, and most weapons do nothing until they are aimed.
  if random:chance(0.7) then list[#list + 1] = { 0, "input", { move = FORWARD } } end
  if random:chance(0.4) then list[#list + 1] = { 0, "input", { aim = true } } end
  while tick < ticks do
    list[#list + 1] = { tick, random:pick(habits)() }
    tick = tick + math.floor(random:up_to(pause) * hz + random:between(0, 1))
  end
  return list
end
