-- What the scenarios in this folder share.
local core = require "yomp.core"

local feel = {}

feel.FORWARD = { 0, 1 }
feel.STILL = { 0, 0 }
feel.GRAVITY = 3 * 9.81 -- on a survivor

local function with(base, extra)
  for key, value in pairs(extra or {}) do
    base[key] = value
  end
  return base
end

function feel.box(size, at, extra) return with({ kind = "box", size = size, at = at }, extra) end

function feel.floor(extra) return feel.box({ 200, 1, 200 }, { 0, -0.5, 0 }, extra) end

-- Across the way ahead, with its face at z = -distance.
function feel.wall(distance, extra) return feel.box({ 100, 20, 1 }, { 0, 10, -distance - 0.5 }, extra) end

-- A slope through the origin that rises ahead for `run` metres, and then levels off.
function feel.ramp(degrees, run, extra)
  local top = run * math.tan(math.rad(degrees))
  return with({
    kind = "mesh",
    vertices = { -9, -top, run, 9, -top, run, -9, top, -run, 9, top, -run, -9, top, -99, 9, top, -99 },
    indices = { 1, 2, 3, 3, 2, 4, 3, 4, 5, 5, 4, 6 },
  }, extra)
end

-- A survivor with some changes.
function feel.survivor(changes) return with({ extends = "survivor" }, changes) end

-- One character, by name or as changes to `survivor`, in a world of its own. Returns both.
function feel.start(t, character, options)
  if type(character) ~= "string" then character = feel.survivor(character) end
  return t:spawn(with({ character = character }, options))
end

-- Steps until it is on the ground. Returns the greatest height of its feet, and the seconds taken.
function feel.land(t, hero)
  local highest = hero.position.y
  local seconds = t:wait_until(hero, function()
    highest = math.max(highest, hero.position.y)
    return hero.grounded
  end)
  return highest, seconds
end

-- Lets go. Returns the metres and the seconds that it takes to be at exactly zero speed.
function feel.stop(t, hero)
  local from = hero.position
  hero:input { move = feel.STILL }
  local seconds = t:wait_until(hero, "speed == 0")
  return (hero.position - from):length(), seconds
end

-- Calls `use` with a temporary folder that holds one file, and returns what that does.
function feel.with_file(path, text, use)
  local dir = os.tmpname()
  os.remove(dir)
  path = dir .. "/" .. path
  assert(core.write_file(path, text))
  local succeeded, first, second = pcall(use, dir)
  while #path >= #dir do
    os.remove(path)
    path = path:match "^(.*)/"
  end
  if not succeeded then error(first, 0) end
  return first, second
end

-- Like `start`, from the text of a file: only a file may hold functions.
function feel.start_file(t, text, threads)
  return feel.with_file("profiles/characters/hooked.lua", text, function(dir)
    return t:spawn { character = "hooked", dir = dir, threads = threads }
  end)
end

return feel
