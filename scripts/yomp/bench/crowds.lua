-- The workloads that time ticks. docs/performance.md describes each.

local crowds = {}

---@type yomp.BenchColumn[]
local COLUMNS = {
  { "label", "", "%s" },
  { "each_us", "us each", "%.3f" },
  { "tick_ms", "tick ms", "%.3f" },
  { "slow_tick_ms", "99.9% ms", "%.3f" },
  { "distance", "distance m", "%.1f" },
  { "grounded", "grounded", "%.2f" },
}

---Ticks in which an idle crowd lands and comes to rest, and in which any other's queues reach their size.
local SETTLING = 120
---Square metres for each of a crowd that collides.
local ROOM = 112 * 112 / 1000

crowds.LEVELS = { "nav_test", "dungeon", "terrain_100k", "terrain_1M" }

---@param ... yomp.BenchColumn
---@return yomp.BenchColumn[]
local function columns_with(...)
  local all = { unpack(COLUMNS) }
  for _, column in ipairs { ... } do
    all[#all + 1] = column
  end
  return all
end

---@param values number[]
---@return number
local function geometric_mean(values)
  local logarithm = 0
  for _, value in ipairs(values) do
    logarithm = logarithm + math.log(value) / #values
  end
  return math.exp(logarithm)
end

---@param world yomp.World
---@param label string
---@return table
function crowds.fighters(world, label)
  return { world = world, label = label, character = "fighter", weapon = "rifle", conduct = "fight" }
end

---Finds where the time goes, in a run of its own.
---@param session yomp.BenchSession
---@param entrants table[]
---@return integer allocations
local function break_down(session, entrants)
  local columns, rows, allocations = { { "stage", "", "%s" } }, {}, 0
  for _, entrant in ipairs(entrants) do
    session.progress("the stages of " .. entrant.label)
    local race, total = session:run(entrant, { watch = true, lead_in = SETTLING }), 0
    for _, stage in ipairs(race.stages) do
      total = total + stage.samples
    end
    columns[#columns + 1] = { entrant.label, entrant.label, "%.1f" }
    for index, stage in ipairs(race.stages) do
      rows[index] = rows[index] or { stage = stage.name }
      rows[index][entrant.label] = 100 * stage.samples / math.max(total, 1)
    end
    allocations = allocations + race.allocations
  end
  session:report("stages", "Where a tick goes, in percent of samples", columns, rows)
  return allocations
end

---@param session yomp.BenchSession
---@param ratios table<string, number[]>
---@param by_level table<string, number>
local function judge_levels(session, ratios, by_level)
  if session.peer then
    session:judge(
      ("crowd: times as fast as %s, mean"):format(session.peer),
      geometric_mean(ratios.peer),
      { least = 40 }
    )
    session:judge("crowd: the same, on the worst level", math.min(unpack(ratios.peer)), { least = 30 })
  end
  session:judge("fighting: times the crowd's cost, mean", geometric_mean(ratios.fighting), { most = 1.5 })
  session:judge("idle: share of the crowd's cost, mean", geometric_mean(ratios.idle), { most = 0.1 })
  if by_level.terrain_100k and by_level.terrain_1M then
    session:judge(
      "100k to 1M triangles: times the cost",
      by_level.terrain_1M / by_level.terrain_100k,
      { most = 1.25 }
    )
  end
end

---@param session yomp.BenchSession
---@param levels string[]
function crowds.on_levels(session, levels)
  local ratios, by_level = { peer = {}, fighting = {}, idle = {} }, {}
  local columns = columns_with(
    { "ratio", "times running", "%.2f" },
    { "shots", "shots", "%d" },
    { "hits", "hits", "%d" },
    { "reloads", "reloads", "%d" }
  )
  for _, name in ipairs(levels) do
    local world = session:level(name)
    local timings = session:race {
      { world = world, label = "running" },
      { world = world, label = "idle", conduct = "idle", lead_in = SETTLING },
      crowds.fighters(world, "fighting"),
      session.peer and { world = world, label = session.peer, peer = true },
    } --[[@as yomp.BenchRow[] ]]
    for index, kind in ipairs { "running", "idle", "fighting", session.peer and "peer" } do
      timings[index].ratio = timings[index].each_us / timings[1].each_us
      table.insert(ratios[kind] or {}, timings[index].ratio)
    end
    by_level[name] = timings[1].each_us
    if session.peer and name == "terrain_100k" then session.yardstick_us = timings[4].each_us end
    session:report(
      name,
      ("%d characters on %s (%d triangles)"):format(session.count, name, world.triangles),
      columns,
      timings
    )
  end
  judge_levels(session, ratios, by_level)
end

---@param session yomp.BenchSession
function crowds.stages(session)
  local world = session:level "terrain_100k"
  local allocations = break_down(session, {
    { world = world, label = "running" },
    { world = world, label = "colliding", collide = true },
    { world = world, label = "drawn", pose = true },
    crowds.fighters(world, "fighting"),
  })
  session:judge("steady ticks: allocations", allocations, { most = 0 })
end

---A large crowd runs for fewer ticks, once it has landed.
---@param session yomp.BenchSession
---@param entrant table
---@return table
local function briefly(session, entrant)
  entrant.ticks, entrant.lead_in = math.ceil(session.ticks / 5), math.ceil(session.ticks / 20)
  return entrant
end

---@param session yomp.BenchSession
function crowds.threads(session)
  local entrants, count = {}, 10 * session.count
  for index = 0, 3 do
    local threads, collide = index % 2 + 1, index >= 2
    local label = ("%s, %s"):format(
      collide and "colliding" or "passing",
      threads == 1 and "one thread" or "two"
    )
    entrants[index + 1] = briefly(
      session,
      {
        world = session:level("terrain_1M", threads),
        label = label,
        count = count,
        collide = collide,
        wall = true,
      }
    )
  end
  local timings = session:race(entrants)
  session:report(
    "threads",
    ("%d characters on terrain_1M, by the wall clock"):format(count),
    columns_with { "hash", "hash", "%s" },
    timings
  )
  for index, kind in ipairs { "passing", "colliding" } do
    local one, two = timings[2 * index - 1], timings[2 * index]
    if one.hash ~= two.hash then error("two threads gave another hash than one", 0) end
    session:judge(("two threads, %s: times as fast"):format(kind), one.each_us / two.each_us, { least = 1.8 })
  end
end

---@param session yomp.BenchSession
function crowds.colliding(session)
  local entrants = {}
  for index, times in ipairs { 1, 10, 100, 1, 10 } do
    local count, flat = times * session.count, index <= 3
    local world = flat and session:floor(math.sqrt(count * ROOM))
      or session:level(times == 1 and "terrain_100k" or "terrain_1M")
    entrants[index] = briefly(
      session,
      {
        world = world,
        label = ("%d on %s"):format(count, flat and "a floor" or "terrain"),
        count = count,
        collide = true,
      }
    )
  end
  local timings = session:race(entrants)
  session:report("colliding", "Crowds that collide, at one density", COLUMNS, timings)
  session:judge(
    "100 times the colliding crowd: times the cost of each",
    timings[3].each_us / timings[1].each_us,
    { most = 2 }
  )
  for index = 1, 3 do
    entrants[index].world:close()
  end
end

---@param kind string
---@param height number
---@param moving boolean
---@return table[]
local function grid_of_things(kind, height, moving)
  local things = {}
  for index = 0, 999 do
    local x, z = index % 32 * 3.5, math.floor(index / 32) * 3.5
    things[index + 1] =
      { kind = kind, name = "thing_" .. index, size = { 1.5, 0.2, 1.5 }, at = { x, height, z } }
    things[index + 1].motion = moving and { to = { x + 1, height, z }, seconds = 2, loop = "pingpong" } or nil
  end
  return things
end

---@param session yomp.BenchSession
function crowds.things(session)
  local side = math.sqrt(1000 * ROOM)
  local entrants = { { world = session:floor(side), label = "none" } }
  for index = 0, 7 do
    local solid, far, moving = index < 4, index % 4 < 2, index % 2 == 1
    entrants[index + 2] = {
      world = session:floor(side, grid_of_things(solid and "box" or "zone", far and 50 or 0.1, moving)),
      label = ("%s %s %s"):format(
        moving and "moving" or "still",
        solid and "platforms" or "zones",
        far and "far above" or "underfoot"
      ),
    }
  end
  session:report(
    "things",
    ("%d characters on a floor with 1000 things"):format(session.count),
    COLUMNS,
    session:race(entrants)
  )
end

---A user's own map and profiles.
---@param session yomp.BenchSession
---@param title string
---@param given table A yomp.Entrant, but for its label and conduct.
function crowds.own(session, title, given)
  local entrants = {}
  for index, conduct in ipairs { "run", "idle", "fight" } do
    entrants[index] = {
      conduct = conduct,
      label = ({ "running", "idle", "fighting" })[index],
      lead_in = conduct == "idle" and SETTLING or 0,
    }
    for key, value in pairs(given) do
      entrants[index][key] = value
    end
  end
  session:report(
    "crowd",
    title,
    columns_with({ "shots", "shots", "%d" }, { "hits", "hits", "%d" }),
    session:race(entrants)
  )
  break_down(session, { entrants[1], entrants[3] })
end

return crowds
