-- The workloads that time what goes on around ticks: meshes, poses, snapshots and profiles.

local core = require "yomp.core"
local crowds = require "yomp.bench.crowds"
local markup = require "yomp.markup"
local process = require "yomp.process"
local stopwatch = require "yomp.stopwatch"

local chores = {}

---For each run. A round is a few milliseconds, so some escape whatever else the machine is doing.
local ROUNDS = 20
---ozz-animation 0.16 took 5.71 microseconds on a machine where Bullet took 45.3 on the smaller terrain.
local OZZ_US, OZZ_PER_BULLET = 5.71, 0.126
local WEAPONS = 200

---@param session yomp.BenchSession
function chores.mesh(session)
  local world = session:level "terrain_1M"
  local rows = { { label = "yomp" }, session.peer and { label = session.peer } } --[[@as yomp.BenchRow[] ]]
  for run = 1, session.runs do
    session.progress(("building meshes, run %d of %d"):format(run, session.runs))
    for index, row in ipairs(rows) do
      local built = stopwatch.mesh(world, index == 2)
      row.ms, row.megabytes = math.min(row.ms or math.huge, 1e3 * built.seconds), built.bytes / 1e6
    end
  end
  local columns = { { "label", "", "%s" }, { "ms", "ms", "%.0f" }, { "megabytes", "MB", "%.1f" } }
  session:report("mesh", ("Building a mesh of %d triangles"):format(world.triangles), columns, rows)
  if session.peer then
    session:judge("1M mesh: built times as fast as " .. session.peer, rows[2].ms / rows[1].ms, { least = 2 })
  end
  session:judge("1M mesh: MB", rows[1].megabytes, { most = 40 })
end

---@param session yomp.BenchSession
function chores.poses(session)
  local world = session:level "terrain_100k"
  if session.peer and not session.yardstick_us then
    session.yardstick_us = session:race({ { world = world, label = session.peer, peer = true } })[1].each_us
  end
  session.progress "poses"
  session:run(crowds.fighters(world, "fighting"), { pose = true, ticks = math.ceil(session.ticks / 4) })
  local bare, whole =
    stopwatch.poses(session.count, ROUNDS * session.runs), stopwatch.poses(world, ROUNDS * session.runs)
  local baseline = session.yardstick_us and OZZ_PER_BULLET * session.yardstick_us or OZZ_US
  local columns = {
    { "label", "", "%s" },
    { "joints", "joints", "%d" },
    { "each_us", "us each", "%.2f" },
    { "error_mm", "error mm", "%.3f" },
  }
  session:report("poses", ("%d poses"):format(session.count), columns, {
    {
      label = "four clips, to model space",
      joints = bare.joints,
      each_us = 1e6 * bare.seconds,
      error_mm = 1e3 * bare.error,
    },
    { label = "a fighter, with aim, slot and IK", joints = whole.joints, each_us = 1e6 * whole.seconds },
    {
      label = session.peer and "ozz, stated as a share of " .. session.peer
        or "ozz, as stated on another machine",
      joints = bare.joints,
      each_us = baseline,
    },
  })
  session:judge("four clips: times as fast as ozz's baseline", baseline / (1e6 * bare.seconds), { least = 3 })
  session:judge("whole pose: times as fast as that", baseline / (1e6 * whole.seconds), { least = 1 })
end

---@param session yomp.BenchSession
function chores.state(session)
  local world, rows = session:level "terrain_100k", {}
  local drawn = crowds.fighters(world, "the same, drawn")
  drawn.pose = true
  for index, entrant in ipairs {
    { world = world, label = "survivor" },
    crowds.fighters(world, "soldier with a rifle"),
    drawn,
  } do
    session.progress("snapshots: " .. entrant.label)
    session:run(entrant, { count = 1, ticks = 1 })
    local with_one = #world:snapshot()
    session:run(entrant, { count = session.count + 1, ticks = math.ceil(session.ticks / 4) })
    local copies = stopwatch.copies(world, ROUNDS * session.runs)
    rows[index] = { label = entrant.label, bytes = (copies.bytes - with_one) / session.count }
    for _, key in ipairs { "copy", "save", "load", "snapshot", "restore", "hash" } do
      rows[index][key .. "_us"] = 1e6 * copies[key]
    end
  end
  session:report("state", ("The state of %d characters"):format(session.count), {
    { "label", "", "%s" },
    { "bytes", "bytes each", "%d" },
    { "copy_us", "memcpy us", "%.1f" },
    { "snapshot_us", "snapshot us", "%.1f" },
    { "restore_us", "restore us", "%.1f" },
    { "save_us", "checkpoint us", "%.1f" },
    { "load_us", "its load us", "%.1f" },
    { "hash_us", "hash us", "%.1f" },
  }, rows)
  session:judge("state: bytes for a survivor", rows[1].bytes, { most = 1024 })
  session:judge("state: bytes for a soldier with a rifle", rows[2].bytes, { most = 1024 })
  session:judge("snapshot: times a memcpy", rows[1].snapshot_us / rows[1].copy_us, { most = 2 })
  session:judge("restore: times a memcpy", rows[1].restore_us / rows[1].copy_us, { most = 2 })
  session:judge("saving a checkpoint: times a memcpy", rows[1].save_us / rows[1].copy_us, { most = 2 })
  session:judge("loading it: times a memcpy", rows[1].load_us / rows[1].copy_us, { most = 2 })
end

---@param session yomp.BenchSession
---@param work fun(run: integer)
---@param prepare? fun(run: integer)
---@return number milliseconds The least, by the wall clock.
local function quickest(session, work, prepare)
  local least = math.huge
  for run = 1, session.runs do
    if prepare then prepare(run) end
    local start = process.now()
    work(run)
    least = math.min(least, 1e3 * (process.now() - start))
  end
  return least
end

---@param session yomp.BenchSession
---@param number integer
---@param ammo integer
local function save_weapon(session, number, ammo)
  local text =
    "return { extends = 'rifle', speed = { jog = { scale = %g } }, vars = { ammo = { start = %d } } }"
  session:write(("profiles/weapons/gun_%d.lua"):format(number), text:format(0.5 + number / 1000, ammo))
end

---@param session yomp.BenchSession
---@param in_use integer
---@return yomp.BenchRow
local function time_save(session, in_use)
  session.progress(("a save, with %d weapons in use"):format(in_use))
  local world = core.world { dir = session.folder }
  for number = 1, in_use do
    world:spawn { weapon = "gun_" .. number, at = { number - in_use / 2, 0, 0 } }
  end
  local ms = quickest(
    session,
    function() assert(world:reload()) end,
    function(run) save_weapon(session, 1, run % 2 + 1) end
  )
  if world.revision ~= session.runs then error("a save was not taken", 0) end
  world:close()
  save_weapon(session, 1, 30)
  return { label = ("one save, with %d in use"):format(in_use), ms = ms }
end

---@param session yomp.BenchSession
---@param label string
---@param body string
---@return yomp.BenchRow
local function time_test(session, label, body)
  session.progress(label)
  local path = session:write("one.lua", ("require('yomp').scenario('one', function(t) %s end)"):format(body))
  local shell = markup.shell
  local command = ("exec %s test --dir %s %s >/dev/null"):format(
    shell(session.program),
    shell(session.folder),
    shell(path)
  )
  return {
    label = label,
    ms = quickest(session, function()
      local status = os.execute(command)
      if status ~= 0 and status ~= true then error("this failed: " .. command, 0) end
    end),
  }
end

---@param session yomp.BenchSession
function chores.profiles(session)
  for number = 1, WEAPONS do
    save_weapon(session, number, 30)
  end
  local rows = {
    time_save(session, 1),
    time_save(session, WEAPONS),
    time_test(session, "all of yomp test, with a bare scenario", "t:equal(1, 1)"),
    time_test(
      session,
      "the same, with a weapon to load",
      "t:equal(t:world():spawn { weapon = 'gun_1' }.vars.ammo, 30)"
    ),
  }
  session:report(
    "profiles",
    ("%d weapon profiles, by the wall clock"):format(WEAPONS),
    { { "label", "", "%s" }, { "ms", "ms", "%.1f" } },
    rows
  )
  session:judge("one save among 200 weapons in use: ms", rows[2].ms, { most = 50 })
  session:judge("yomp test, from start to end: ms", rows[3].ms, { most = 50 })
end

return chores
