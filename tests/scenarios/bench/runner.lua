-- `yomp test`, as a user and a CI job meet it.
local in_folder = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local FILE = "scripts/scenarios/mine.lua"

local function count(text, pattern) return select(2, text:gsub(pattern, "")) end

local UNRULY = [[
local function world_at(t, tick) t:world { map = {} }:step(tick) end
yomp.scenario("error", function(t) world_at(t, 3) error {} end)
yomp.scenario("exit", function(t) world_at(t, 4) pcall(os.exit, 0) end)
yomp.scenario("compiled loop", function(t) world_at(t, 5)
  while true do end
end)
yomp.scenario("caught loop", function(t) t:defer(function() print "cleaned" end) world_at(t, 6)
  while true do pcall(function() while true do os.getenv "HOME" end end) end
end)
yomp.scenario("killed", function() os.execute "kill -9 $PPID" end)
yomp.scenario("fine", function(t) t:ok(true) end)
]]

in_folder("an error, an exit, an endless loop or a crash fails its own scenario alone", function(t, folder)
  folder:write(FILE, UNRULY)
  folder:write("scripts/scenarios/quits.lua", "\nos.exit(0)")
  local status, output, errors = folder:yomp "test --timeout 0.1"
  t:equal(status, 1)
  t:contains(output, "cleaned\n  FAIL  caught loop\n  FAIL  killed\n  ok    fine")
  t:contains(output, "1 passed, 6 failed")
  for _, part in ipairs {
    "mine.lua:3: it called os.exit(0)",
    "mine.lua:5: it timed out: still running after 0.1 s",
    "mine.lua:8: it timed out",
    "mine.lua:10: its process was ended by a signal",
    "quits.lua:2: it called os.exit(0)",
  } do
    t:contains(errors, part)
  end
  local ticks = {}
  for path in errors:gmatch "yomp replay (%S+) %-%-view" do
    local replay = yomp.replay(folder:path(path))
    ticks[#ticks + 1] = replay:verify() and replay.last_tick
    replay:close()
  end
  t:equal(ticks, { 3, 4, 5, 6 })
end)

in_folder("shards share the scenarios evenly, and jobs change nothing in the report", function(t, folder)
  for _, file in ipairs { "a", "b" } do
    local text = 'yomp.scenario("%s", { n = { 1, 2, 3, 4 } }, function(t, case) print(case.n) end)'
    folder:write(("scripts/scenarios/%s.lua"):format(file), text:format(file))
  end
  local _, whole = folder:yomp "test"
  t:equal({ folder:yomp "test --jobs 3" }, { 0, whole, "" })
  local all = ""
  for shard, share in ipairs { 3, 3, 2 } do
    local _, output = folder:yomp(("test --shard %d/3"):format(shard))
    t:contains(output, share .. " passed")
    all = all .. output
  end
  for line in whole:gmatch "  ok[^\n]*" do
    t:equal(count(all, line:gsub("%p", "%%%0")), 1, line)
  end
end)

in_folder("reports keep names as text, and list what was kept and never reached", function(t, folder)
  folder:weapon(
    "wand",
    [[return { actions = { zap = { on = "fire", phases = {
      { name = "instant" },
      { name = "fizzle", seconds = 1, when = "health < 0" } } } } }]]
  )
  folder:weapon("idle", "return { transitions = {\n trip = { to = 'land', when = 'health < 0' } } }")
  folder:write(
    FILE,
    [[yomp.scenario("zaps", function(t) t:tap(t:spawn { weapon = "wand" }, "fire") end)
    yomp.scenario('<a & "b">\1\255', function(t) t:fail "]" end)
    yomp.scenario("later", function(t) t:skip "no <time>" end)]]
  )
  local status, output = folder:yomp "test --json --coverage --keep kept --junit out/report.xml"
  t:equal(status, 1)
  t:contains(
    output,
    '"never_reached":[{"file":"profiles/weapons/idle.lua","kind":"transition","line":2,"name":"trip"},'
      .. '{"file":"profiles/weapons/wand.lua","kind":"phase","line":3,"name":"zap.fizzle"}]'
  )
  t:contains(output, '"phase":{"all":2,"reached":1}')
  t:ok(folder:shell("test -s " .. output:match '"recordings":%["(kept/[^"]*)"%]') == 0)
  local xml = folder:read "out/report.xml"
  t:contains(xml, '<testsuites tests="3" failures="1" errors="0" skipped="1"')
  t:contains(xml, 'name="&#60;a &#38; &#34;b&#34;&#62;&#65533;&#65533;"')
  t:contains(xml, '<skipped message="no &#60;time&#62;"/>')
end)

in_folder("--watch runs again when a file is saved", function(t, folder)
  folder:write(FILE, 'yomp.scenario("first", function() end)')
  local _, output = folder:shell [[
    soon() { for _ in $(seq 600); do grep -q "$1" log && return; sleep 0.05; done; }
    "$YOMP" test --watch >log 2>&1 &
    soon Watching || true
    echo 'yomp.scenario("second", function() end)' >scripts/scenarios/mine.lua
    soon second || true
    kill $!
    cat log]]
  t:ok(output:find "ok    first.*Watching.*ok    second", output)
end)

in_folder("finding nothing fails, and wrong options are wrong usage", function(t, folder)
  folder:write(FILE, 'yomp.scenario("one", function() end)')
  local none = { 1, "0 passed, 0 failed\n", "yomp: no scenario was found with 'two'\n" }
  t:equal({ folder:yomp "test --filter two" }, none)
  t:equal(folder:yomp "test --shard 2/2", 0)
  for _, options in ipairs { "--jobs 0", "--jobs x", "--shard 3/2", "--timeout nan", "--keep notes.txt" } do
    local status, _, errors = folder:yomp("test " .. options)
    t:equal(status, 2, options)
    t:contains(errors, options:match "%S+")
  end
end)
