-- `yomp render`'s strips, animations and options.
local scratch = require "tests.scenarios.scratch_folder"

local JOG = [[local world = require("yomp").world { map = "flat", record = true }
  world:step(10)
  world:spawn({}):input { move = { 0, 1 } }
  world:step(60)
  assert(world:save_recording "jog.yomprec")]]

local function render(t, folder, out, options)
  local command = ("render %s --size 96x64 --quality low --out %s"):format(options, out)
  local status, _, errors = folder:yomp(command)
  t:equal({ status, errors }, { 0, "" })
  local file = assert(io.open(folder:path(out), "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

---Each frame's hundredths of a second, by the blocks of GIF89a.
local function delays_of(gif)
  local delays, at = {}, 14
  while gif:sub(at, at) ~= ";" do
    if gif:sub(at, at + 1) == "\x21\xf9" then
      delays[#delays + 1] = gif:byte(at + 4) + 256 * gif:byte(at + 5)
    end
    at = at + (gif:sub(at, at) == "," and 10 + 3 * 256 + 1 or 2)
    while gif:byte(at) ~= 0 do
      at = at + gif:byte(at) + 1
    end
    at = at + 1
  end
  return delays
end

scratch.scenario("a recording is filmed from its first character to its end", function(t, folder)
  folder:write("jog.lua", JOG)
  t:equal(folder:yomp "run jog.lua", 0)
  t:equal(delays_of(render(t, folder, "jog.gif", "jog.yomprec --fps 3")), { 33, 34, 33 })
  local strip = render(t, folder, "jog.png", "jog.yomprec --frames 5")
  -- Three across and two down, with 4 pixels between.
  t:equal({ strip:byte(19, 24) }, { 1, 3 * 96 + 2 * 4 - 256, 0, 0, 0, 2 * 64 + 4 })
end)

scratch.scenario("bots, debug drawing and the turntable show only when asked for", function(t, folder)
  local above = "flat --bare --weapon rifle --camera 0,14,6,0,-65 "
  local plain = render(t, folder, "flat.png", above)
  t:ok(render(t, folder, "flat.png", above .. "--bots 0") == plain)
  for _, option in ipairs { "--bots 9", "--debug capsule", "--panels turntable" } do
    t:ok(render(t, folder, "flat.png", above .. option) ~= plain, option)
  end
end)

scratch.scenario("a wrong option is named, and nothing is written", function(t, folder)
  for _, case in ipairs {
    { "--bots 1001", 2, "--bots must be a whole number from 0 to 1000" },
    { "--quality best", 2, "--quality must be low, medium or high" },
    { "--frames 2.5", 2, "--frames must be a whole number" },
    { "--frames 4 --seconds nan", 2, "--seconds must be a number from 0.01 to 60" },
    { "--fps 10", 2, "--fps is for a GIF" },
    { "--camera 1,2,3", 2, "--camera must be X,Y,Z,YAW,PITCH" },
    { "--debug trail,skelton", 1, "there is no debug drawing 'skelton' (did you mean 'skeleton'?)" },
  } do
    local status, _, errors = folder:yomp("render flat --out flat.png " .. case[1])
    t:equal(status, case[2])
    t:contains(errors, case[3])
  end
  t:equal(io.open(folder:path "flat.png"), nil)
end)
