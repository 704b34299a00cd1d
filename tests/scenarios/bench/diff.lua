-- `yomp diff`, on planted changes.
local fields = require "yomp.diff.fields"
local in_folder = require("tests.scenarios.scratch_folder").scenario
local planted = require "tests.scenarios.bench.planted"

in_folder("a sprint cut by a tenth is reported, with the gap in gym that it closes", function(t, folder)
  planted.write(folder)
  local status, output = folder:yomp "diff old new --json --character survivor --weapon unarmed --map gym"
  t:equal(status, 0)
  t:contains(output, '"field":"speed.sprint","file":"' .. planted.SURVIVOR .. '","line":3,"new":6.3,"old":7}')
  local new, old = output:match '"figure":"sprint_gap","new":([%d.]+),"old":([%d.]+)'
  local air_time = 2 * 7 / (3 * 9.81)
  t:near(tonumber(old), 7 * air_time, 0.001)
  t:near(tonumber(new), 6.3 * air_time, 0.001)
  t:equal(output:match '"figure":"jog[%w_]*"', nil)
  t:ok(output:find '"tick":31,"world":1}.*"new":"failed","old":"passed"', output)
  t:equal(output:match '"a jog"', nil)
  t:ok(output:find '"as_declared":false,"change":"closed"[^}]*"map":"gym","name":"sprint_leap"', output)
  t:contains(output, '"new":"no route found in 1000 tries')
end)

in_folder("Markdown and the page keep a name as text", function(t, folder)
  planted.write(folder)
  local status, output = folder:yomp "diff new old --markdown --html page.html --only scenarios --exit-code"
  t:equal(status, 1)
  t:contains(output, "| `` <img src=x> a \\| sprint & `b` `` | failed, now passed | tick 31 |")
  t:contains(folder:read "page.html", "&#60;img src=x&#62; a | sprint &#38; `b`")
  t:equal(folder:read("page.html"):match "<img", nil)
end)

in_folder("a profile loaded by path, or worlds made in another order, are no change", function(t, folder)
  for side, rates in pairs { old = "30, 60", new = "60, 30" } do
    folder:write(side .. "/scripts/stick.lua", "return {}")
    folder:write(
      side .. "/scripts/scenarios/stick.lua",
      ([[local stick = debug.getinfo(1, "S").source:match "@(.*/)" .. "../stick.lua"
      yomp.scenario("s", function(t)
        for _, hz in ipairs { %s } do t:wait(t:spawn { weapon = stick, hz = hz }, 1) end
      end)]]):format(rates)
    )
  end
  local status, output = folder:yomp "diff old new --only scenarios --exit-code"
  t:equal({ status, output }, { 0, "from old to new\n\n0 of 1 scenario ends differently\n" })
end)

local function changes_between(folder, path, old, new)
  folder:write("old/" .. path, old)
  folder:write("new/" .. path, new)
  local found = {}
  local function side(name) return { label = name, dir = folder:path(name) } end
  for index, change in ipairs(fields.compare(side "old", side "new", error)) do
    found[index] = ("%d %s: %s, %s"):format(change.line, change.field, change.old, change.new)
  end
  return found
end

in_folder("fields are compared through extends, items by name, and hooks by text", function(t, folder)
  local old = [[return { extends = "survivor", speed = { walk = 2, jog = 5 },
    on_tick = function(c) c.vars.load = 1 end,
    actions = { wave = { on = "use", phases = { { name = "up", seconds = 1 }, { name = "down" } } } } }]]
  local new = [[-- Moved about.
    return { extends = "survivor", jump = { speed = 8 },
      actions = { wave = { on = "use", phases = {
        { name = "ready" },
        { name = "up", seconds = 2 },
        { name = "down" } } } },
      on_tick = function(c) c.vars.load = 2 end }]]
  t:equal(changes_between(folder, "profiles/characters/scout.lua", old, new), {
    "1 speed.jog: 5, 4.5",
    "2 jump.speed: 7, 8",
    '4 actions.wave.phases.ready: nil, { name = "ready" }',
    "5 actions.wave.phases.up.seconds: 1, 2",
    "7 (function): function(c) c.vars.load = 1 end, function(c) c.vars.load = 2 end",
  })
end)

in_folder("a part put into a map does not change those after it", function(t, folder)
  local box = '{ kind = "box", size = { 1, 1, %d } },\n'
  local old = "return {\n" .. box:format(1) .. box:format(2) .. "}"
  local new = 'return {\n{ kind = "marker", name = "m" },\n' .. box:format(1) .. box:format(3) .. "}"
  t:equal(changes_between(folder, "maps/yard.lua", old, new), {
    '2 m: nil, { kind = "marker", name = "m" }',
    "4 [3].size: { 1, 1, 2 }, { 1, 1, 3 }",
  })
end)

in_folder("revisions are compared without touching the work tree or the index", function(t, folder)
  local path = "game/" .. planted.SURVIVOR
  folder:write(path, planted.CUT)
  local status, output, errors = folder:shell(([[
    git() { command git -c user.name=n -c user.email=n@example.com -c commit.gpgsign=false "$@"; }
    speed() { sed -i "s/sprint = [0-9.]*/sprint = $1/" %s; }
    state() { find . -type f -exec cksum {} + | sort; }
    git init -q . && git add . && git commit -qm one && git tag first
    speed 6 && git commit -qam two
    speed 5 && git add . && speed 4
    before=$(state)
    mkdir ../scratch && export TMPDIR=$PWD/../scratch
    for range in "" first first..HEAD HEAD...first; do yomp diff $range --dir game --only fields --json; done
    test "$before" = "$(state)" && rmdir ../scratch]]):format(path))
  t:equal({ status, errors }, { 0, "" })
  local found = {}
  for values in output:gmatch '"line":3,(.-)}' do
    found[#found + 1] = values
  end
  t:equal(found, { '"new":4,"old":6', '"new":4,"old":6.3', '"new":6,"old":6.3' })
  t:contains(select(3, folder:yomp "diff frist"), "nor a git revision (did you mean 'first'?)")
end)

in_folder("a signal leaves no temporary folder", function(t, folder)
  folder:write("game/scripts/scenarios/stop.lua", 'os.execute "kill -INT 0"')
  -- In a session of its own, so that the signal goes to all of yomp, as Ctrl-C's does, and to nothing else.
  local command = require("yomp.core").real_path(os.getenv "YOMP" or t:skip "YOMP names no command")
  local status, output = folder:shell(([[
    mkdir scratch && export TMPDIR=$PWD/scratch
    { setsid --wait env --default-signal=INT %s diff game game --only scenarios || echo $?; } | cat
    rmdir scratch]]):format(require("yomp.markup").shell(command)))
  t:equal({ status, output }, { 0, "130\n" })
end)

in_folder("a repository with no commit is said to have none", function(t, folder)
  t:contains(select(3, folder:shell "git init -q . && yomp diff"), "there is no commit to compare with yet")
end)

in_folder("a faulty file is named and hides nothing else", function(t, folder)
  planted.write(folder)
  folder:write("new/profiles/weapons/bad.lua", "return {\n  speed = }")
  local status, output, errors = folder:yomp "diff old new --only fields"
  t:equal(status, 1)
  t:contains(errors, "new/profiles/weapons/bad.lua:2: ")
  t:contains(output, "speed.sprint")
  t:equal(folder:yomp "diff old new --only feilds", 2)
  t:equal(folder:yomp "diff old missing", 1)
end)
