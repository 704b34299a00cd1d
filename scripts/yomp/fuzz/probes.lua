-- Questions about a character, of which some take playing on to answer. Each leaves the world as it was.

local probes = {}

probes.PATIENCE = 30 -- seconds within which every slot must come free, once all is let go

local LEAST_MOVE = 0.1 -- metres that count as getting somewhere

---@param world yomp.World
---@param seconds number
local function pass(world, seconds) world:step(math.ceil(seconds * world.hz)) end

---@generic T
---@param world yomp.World
---@param question fun(): T
---@return T
function probes.aside(world, question)
  local before = world:snapshot()
  local answer = question()
  world:restore(before)
  world:events()
  return answer
end

---@param hero yomp.Character
---@param buttons string[]
function probes.let_go(hero, buttons)
  ---@type table<string, any>
  local released = { move = { 0, 0 }, rise = 0 }
  for _, button in ipairs(buttons) do
    released[button] = false
  end
  hero:input(released)
end

---@param hero yomp.Character
---@param slots string[]
---@return string? slot The first that is taken.
function probes.busy_slot(hero, slots)
  for _, slot in ipairs(slots) do
    if hero:action(slot) then return slot end
  end
  return nil
end

---Whether a second of walking, or else of jumping, in any of eight directions gets it anywhere.
---@param hero yomp.Character
---@return boolean
function probes.can_move(hero)
  for attempt = 0, 15 do
    local moved = probes.aside(hero.world, function()
      local from, upward = hero.position, attempt >= 8
      hero:input { move = { 0, 1 }, yaw = 45 * attempt, jump = upward, rise = upward and 1 or 0 }
      pass(hero.world, 1)
      return (hero.position - from):length() > LEAST_MOVE
    end)
    if moved then return true end
  end
  return false
end

---@param hero yomp.Character
---@return number? rounds Nil for a weapon without both `ammo` and `reserve`.
function probes.rounds(hero)
  local vars = hero.vars
  local ammo, reserve = vars.ammo, vars.reserve
  return type(ammo) == "number" and type(reserve) == "number" and ammo + reserve or nil
end

---Whether the weapon in hand keeps its total through a reload that runs to its end. One whose reserve counts
---magazines, or grows back, does not.
---@param hero yomp.Character
---@param rules table
---@return boolean
function probes.counts_rounds(hero, rules)
  return probes.aside(hero.world, function()
    probes.let_go(hero, rules.buttons)
    hero.vars.ammo = 0
    local before = probes.rounds(hero)
    hero:press "reload"
    for _ = 1, probes.PATIENCE do
      pass(hero.world, 1)
      if not probes.busy_slot(hero, rules.slots) then break end
    end
    return (probes.rounds(hero) or math.huge) <= before
  end)
end

return probes
