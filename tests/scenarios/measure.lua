-- `yomp measure`, and the module behind it.
local core = require "yomp.core"
local in_folder = require("tests.scenarios.scratch_folder").scenario
local measure = require "yomp.measure"
local plot = require "yomp.measure.plot"
local yomp = require "yomp"

local G = 3 * 9.81

local function figures_of(changes, options)
  options = options or {}
  changes.extends = changes.extends or "survivor"
  return measure.run({ character = changes, weapon = options.weapon, hz = options.hz }).figures
end

-- Runs the command in a folder that holds some characters.
local function run(folder, arguments, characters)
  for name, text in pairs(characters or {}) do
    folder:write(("profiles/characters/%s.lua"):format(name), text)
  end
  local status, out, err = folder:shell("yomp measure " .. arguments)
  return { status = status, out = out, err = err }
end

local function count(text, part) return select(2, text:gsub(part, "")) end

local SCOUT = 'return { extends = "survivor", speed = { jog = 6 } }'

yomp.scenario("every figure matches its formula, at any tick rate", function(t)
  local rise, fall = 7 / G, 7 / G / math.sqrt(2)
  local wanted = {
    walk_speed = 2, jog_speed = 4.5, sprint_speed = 7, crouch_speed = 2.5, prone_speed = 1.5,
    aim_speed = 4.5 * 0.4,
    time_to_90 = 0.9 * 4.5 / 11,
    stop_time = 4.5 / 7,
    stop_distance = 4.5 ^ 2 / (2 * 7),
    counter_strafe_time = 4.5 / 11,
    turn_time = 180 / 470,
    jump_height = 7 ^ 2 / (2 * G),
    air_time = rise + fall,
    jog_gap = 4.5 * (rise + fall),
    sprint_gap = 7 * (rise + fall),
    sprint_duration = 100 / 13,
  }
  for _, hz in ipairs { 12.5, 30, 60, 240 } do
    local found = figures_of({
      ground = { model = "accelerate", acceleration = 11, braking = 7 },
      turn = { rate = 470 },
      air = { fall_gravity = 2 },
      sprint = { cost = { stamina = 13 } },
    }, { weapon = { aim = { speed_scale = 0.4 } }, hz = hz })
    for _, figure in ipairs(measure.FIGURES) do
      t:near(found[figure.key], wanted[figure.key], 1e-3, ("%s at %g Hz"):format(figure.key, hz))
    end
  end
end)

yomp.scenario("the curved models are timed between ticks as well", function(t)
  for _, hz in ipairs { 30, 240 } do
    local function check(character, key, wanted)
      local found = measure.run({ character = character, hz = hz }).figures[key]
      t:near(found, wanted, 0.01 * wanted, ("%s of %s at %d Hz"):format(key, character, hz))
    end
    check("puck", "stop_time", math.log(5 / 0.1) / (-60 * math.log(0.95)))
    check("arena", "stop_time", math.log(320 / 100) / 6 + 1 / 6)
    check("heavy", "time_to_90", 0.9 ^ (1 / 1.6))
  end
end)

yomp.scenario("an immediate character takes no time to start or stop", function(t)
  local found = figures_of {}
  for _, key in ipairs { "time_to_90", "stop_time", "stop_distance", "counter_strafe_time" } do
    t:near(found[key], 0, 1e-6, key)
  end
end)

yomp.scenario("a jump that is over within a tick or two is still measured", function(t)
  for _, speed in ipairs { 0.2, 0.4, 0.6 } do
    local found = figures_of { jump = { speed = speed } }
    t:near(found.jump_height, speed ^ 2 / (2 * G), 1e-4)
    t:near(found.air_time, 2 * speed / G, 1e-3)
  end
end)

yomp.scenario("what a character cannot do has no figure", function(t)
  local found = figures_of { speed = { jog = 0 }, gates = { sprint = "false", jump = "false" } }
  t:equal(found, { walk_speed = 2, jog_speed = 0, crouch_speed = 2.5, prone_speed = 1.5, turn_time = 0.25 })
end)

yomp.scenario("what never ends is infinite", function(t)
  local found = figures_of {
    gravity_scale = 0,
    ground = { model = "accelerate", braking = 0 },
    turn = { rate = 0 },
    sprint = { cost = { stamina = false } },
  }
  local endless = "jump_height air_time jog_gap stop_time stop_distance turn_time sprint_duration"
  for key in endless:gmatch "%S+" do
    t:equal(found[key], math.huge, key)
  end
end)

yomp.scenario("a speed that is still growing is not taken for the top one", function(t)
  local found = figures_of { ground = { model = "accelerate", acceleration = 0.1 } }
  t:near(found.walk_speed, 2)
  t:equal({ found.jog_speed, found.time_to_90 }, { math.huge, math.huge })
  t:equal(found.stop_distance or found.jog_gap, nil)
end)

yomp.scenario("the fastest character stays on the runway", function(t)
  local found = figures_of {
    speed = { jog = 500, sprint = 500 },
    ground = { model = "accelerate", acceleration = 20, braking = 20 },
    sprint = { cost = { stamina = 1 } },
  }
  t:near(found.stop_distance, 500 ^ 2 / (2 * 20), 5)
  t:near(found.sprint_gap, 500 * 2 * 7 / G, 0.1)
  t:near(found.sprint_duration, 100, 1e-3)
end)

yomp.scenario("a plot escapes names, and copes with no curves", function(t)
  local svg = plot.svg { { label = "<a&b> é \255", curves = { start = { { 0, 0 } } } } }
  t:contains(svg, ">&#60;a&#38;b&#62; &#233; &#65533;</text>")
  t:equal(count(svg, "nan") + count(svg, "inf"), 0)
end)

in_folder("measure covers the folder's own characters, with each weapon", function(t, folder)
  local result = run(folder, "--json", { scout = SCOUT })
  t:equal({ result.status, result.err }, { 0, "" })
  t:equal(count(result.out, '"character":"scout"'), count(result.out, '"character":'))
  t:equal(count(result.out, '"weapon":"rifle"'), 1)
  t:contains(result.out, '"jog_speed":6,')
  t:contains(result.out, '"jog_speed":5.4,')
  t:contains(result.out, '"aim_speed":null,')
end)

in_folder("measure covers the stock characters where the folder has none", function(t, folder)
  local result = run(folder, "--weapon unarmed")
  t:ok(result.out:find "^unarmed +arena +ball +heavy +platformer +puck +soldier +survivor +tactical\n")
  t:ok(result.out:find "\n  sprint +m/s +%- +%- +5.50 +9.00 +7.50 +6.30 +7.00 +%-\n")
end)

in_folder("measure takes characters as arguments and as an option, and a tick rate", function(t, folder)
  local result = run(folder, "puck --character heavy --weapon knife --hz 30 --json", { scout = SCOUT })
  t:ok(result.out:find '^{"hz":30,"measurements":%[{.*"puck".*"knife"},{.*"heavy".*"knife"}%]}\n$')
  t:equal(count(result.out, '"character":'), 2)
end)

in_folder("--svg draws a line for each character, or else for each weapon", function(t, folder)
  run(folder, "scout puck --svg out.svg", { scout = SCOUT })
  local two = core.read_text(folder.dir .. "/out.svg")
  t:ok(two:find "^<svg .*>scout</text>.*>puck</text>\n</svg>\n$")
  t:equal(count(two, 'class="line"'), 2 * 4, "three panels and the legend")
  run(folder, "puck --svg out.svg")
  t:contains(core.read_text(folder.dir .. "/out.svg"), ">rifle</text>")
end)

in_folder("a faulty profile is reported once, and the others are still measured", function(t, folder)
  local result = run(folder, "", { scout = SCOUT, broken = "return { speed = { sprnt = 1 } }" })
  t:equal(result.status, 1)
  t:equal(count(result.err, "profiles/characters/broken.lua:1: unknown key 'sprnt'"), 1)
  t:ok(result.out:find "^scout ")
end)

in_folder("a hook that fails is an error, not a set of figures", function(t, folder)
  local looped = 'return { extends = "survivor", on_tick = function() repeat until false end }'
  local result = run(folder, "", { looped = looped })
  t:equal({ result.status, result.out }, { 1, "" })
  t:contains(result.err, "looped.lua:1: ")
end)

in_folder("measure explains what is wrong with its arguments", function(t, folder)
  for arguments, wanted in pairs {
    ["--hz fast"] = { 2, "--hz must be a number" },
    ["--hz 0"] = { 2, "hz" },
    ["soldeir"] = { 1, "did you mean 'soldier'" },
    ["puck --weapon rifel"] = { 1, "did you mean 'rifle'" },
    ["puck --weapon rifle --svg notes.txt/plot.svg"] = { 1, "notes.txt/plot.svg" },
  } do
    local result = run(folder, arguments)
    t:equal(result.status, wanted[1], arguments)
    t:contains(result.err, wanted[2], arguments)
  end
end)

in_folder("the commands in docs/feel.md make the plots and the table that it shows", function(t, folder)
  local docs = (debug.getinfo(1, "S").source:match "^@(.*/)" or "") .. "../../docs/"
  local page, plots = assert(core.read_text(docs .. "feel.md")), 0
  for arguments, image in page:gmatch "\nyomp measure ([^\n]*%-%-svg docs/(%S+))" do
    run(folder, arguments)
    t:ok(core.read_text(folder.dir .. "/docs/" .. image) == assert(core.read_text(docs .. image)), image)
    plots = plots + 1
  end
  t:equal(plots, count(page, "%.svg%)"))
  t:contains(page, "```text\n" .. run(folder, "--weapon unarmed").out .. "```")
end)
