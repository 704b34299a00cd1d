-- What must hold after every tick, whatever the input: the built-in invariants, and the user's own.

local core = require "yomp.core"
local files = require "yomp.files"
local keys_of = require "yomp.keys_of"
local probes = require "yomp.fuzz.probes"

local invariants = {}

local DEEPEST_OVERLAP = 0.001 -- metres, as the controller promises
local FILE = "scripts/invariants.lua"

---@class yomp.InvariantView
---@field events yomp.Event[] Those of this tick.
---@field rules table The character's, with the weapon in hand.
---@field memory table The invariant's own, which is empty at the start of each run.

---It is broken if it returns false, or raises an error.
---@alias yomp.Invariant fun(hero: yomp.Character, watch: yomp.InvariantView): boolean?, string?

---@param watch yomp.InvariantView
---@param name string
---@return yomp.Event?
local function event_named(watch, name)
  for _, event in ipairs(watch.events) do
    if event.name == name then return event end
  end
  return nil
end

---@param watch yomp.InvariantView
---@return boolean
local function was_put_back(watch)
  return (event_named(watch, "respawn") or event_named(watch, "fell")) ~= nil
end

---@type table<string, yomp.Invariant>
local EACH_TICK = {}

local VECTORS = { "position", "velocity", "up" }

function EACH_TICK.finite(hero)
  for _, field in ipairs(VECTORS) do
    local value = hero[field]
    local sum = value.x + value.y + value.z
    if sum - sum ~= 0 then return false, ("its %s is %s"):format(field, value) end
  end
end

function EACH_TICK.hooks(_, watch)
  local event = event_named(watch, "hook_failed")
  return not event, event and event.detail
end

-- A character that is placed in a solid, or crushed, is excused until it is clear again.
function EACH_TICK.inside(hero, watch)
  local hit = hero.world:overlap {
    radius = hero.radius,
    height = math.max(hero.height, 2 * hero.radius),
    at = hero.position,
    up = hero.up,
    layers = watch.rules.collision.body,
  }
  local clear, memory = not hit or hit.depth <= DEEPEST_OVERLAP, watch.memory
  if event_named(watch, "crushed") or was_put_back(watch) then memory.was_clear = false end
  if hit and not clear and memory.was_clear then
    return false, ("it is %.1f mm into a solid, at %s"):format(1000 * hit.depth, hero.position)
  end
  memory.was_clear = clear
end

function EACH_TICK.through(hero, watch)
  local memory, radius = watch.memory, hero.radius
  local from, velocity = memory.centre, memory.velocity
  local to = hero.position + hero.up * radius
  memory.centre, memory.velocity = to, hero.velocity
  local hit = from and hero.world:raycast(from, to, watch.rules.collision.body)
  if not hit or was_put_back(watch) then return true end
  -- A moving solid that has come to where it was has pushed it, and was not passed through.
  local up, layers = hero.up, watch.rules.collision.body
  local came = hero.world:overlap {
    radius = radius,
    height = 2 * radius,
    at = from - up * radius,
    up = up,
    layers = layers,
  }
  if came and came.depth > DEEPEST_OVERLAP then return true end
  -- A blink, or a long move that was turned aside, may have gone around what the straight line meets.
  local moved = to - from
  if moved:length() > 2 * radius and (moved - velocity / hero.world.hz):length() > radius then
    return true
  end
  return false, ("it went from %s to %s, through a solid at %s"):format(from, to, hit.point)
end

function EACH_TICK.vars(hero, watch)
  local vars = hero.vars
  for _, var in ipairs(watch.rules.vars) do
    local value = vars[var.name]
    if type(value) == "number" and not (value >= var.min and value <= var.max) then
      return false, ("%s is %s, outside %s to %s"):format(var.name, value, var.min, var.max)
    end
  end
end

-- Totals are compared only between actions, since a trade may rightly span the phases of one.
function EACH_TICK.ammunition(hero, watch)
  local memory, interruption = watch.memory, event_named(watch, "interrupted")
  if not memory.weapons or event_named(watch, "picked_up") or event_named(watch, "respawn") then
    memory.weapons = {}
  end
  local weapon, last = hero.weapon, memory.weapons[memory.in_hand]
  if last and interruption then last.interrupted = last.interrupted or interruption.subject end
  last, memory.in_hand = memory.weapons[weapon], weapon
  local rounds = probes.rounds(hero)
  if not rounds or probes.busy_slot(hero, watch.rules.slots) then return true end
  local gained = last and last.interrupted and rounds > last.rounds
  if gained and probes.counts_rounds(hero, watch.rules) then
    local message = "the %s's ammo + reserve rose from %s to %s when %s was interrupted"
    return false, message:format(weapon, last.rounds, rounds, last.interrupted)
  end
  memory.weapons[weapon] = { rounds = rounds }
end

-- In the order of checking. Those after `ammunition` are checked once, when a run's inputs are over.
local BUILT_IN = { "finite", "hooks", "inside", "through", "vars", "ammunition", "replay", "slots", "stuck" }

---@class yomp.Invariants
---@field each_tick { name: string, check: yomp.Invariant }[]
---@field at_end table<string, boolean> Whether each built-in one that is checked once is on.

---@param path string
---@return table<string, yomp.Invariant|false>
local function of_file(path)
  if not core.path_kind(path) then return {} end
  local chunk, problem = files.load_script(path)
  if not chunk then error(problem, 0) end
  local found = chunk()
  if type(found) ~= "table" then error(path .. ":1: it must return a table of functions, by name", 0) end
  return found
end

---@param chosen table<string, yomp.Invariant|boolean> Is added to.
---@param given table
---@param place string Starts a message.
local function take(chosen, given, place)
  local known = keys_of(chosen)
  table.sort(known)
  for _, name in ipairs(keys_of(given)) do
    local value = given[name]
    if type(name) ~= "string" or (value ~= false and type(value) ~= "function") then
      error(("%sthe invariant '%s' must have a name, and be a function or false"):format(place, name), 0)
    elseif not value and chosen[name] == nil then
      error(("%sthere is no invariant '%s' to switch off%s"):format(place, name, core.hint(name, known)), 0)
    end
    chosen[name] = value
  end
end

---The built-in ones, then the folder's, then `own`. A later one replaces an earlier of the same name.
---@param dir string
---@param own? table<string, yomp.Invariant|false>
---@return yomp.Invariants
function invariants.gather(dir, own)
  local chosen, names, built_in, path = {}, {}, {}, files.join(dir, FILE)
  for _, name in ipairs(BUILT_IN) do
    chosen[name], built_in[name] = EACH_TICK[name] or true, true
  end
  take(chosen, of_file(path), path .. ":1: ")
  take(chosen, own or {}, "")
  for _, name in ipairs(keys_of(chosen)) do
    if not built_in[name] then names[#names + 1] = name end
  end
  table.sort(names)
  local result = { each_tick = {}, at_end = {} }
  for _, group in ipairs { BUILT_IN, names } do
    for _, name in ipairs(group) do
      result.at_end[name] = chosen[name] == true
      if type(chosen[name]) == "function" then
        table.insert(result.each_tick, { name = name, check = chosen[name] })
      end
    end
  end
  return result
end

return invariants
