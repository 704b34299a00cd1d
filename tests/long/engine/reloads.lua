-- That reloading leaks nothing.
local in_folder = require("tests.scenarios.scratch_folder").scenario

local FILE = "profiles/weapons/smg.lua"

local function about_this_process(name)
  local file = io.open("/proc/self/" .. name)
  local text = file and file:read "a" or ""
  return text, file and file:close()
end

local function resident_kilobytes() return tonumber(about_this_process("status"):match "VmRSS:%s*(%d+)") end

in_folder("a thousand reloads pile nothing up", function(t, folder)
  local text = [[
    loads = (loads or 0) + 1 -- %d
    return { vars = { calls = {}, loads = {} }, on_event = function(c, name)
      if name == "land" then c.vars.calls, c.vars.loads = c.vars.calls + 1, loads end
    end }]]
  folder:write(FILE, text:format(0))
  -- A recording would rightly keep the text of each.
  local hero, world = t:spawn { weapon = "smg", dir = folder.dir, record = false }
  hero:input { move = { 0, 1 } }
  local early
  for round = 1, 1000 do
    folder:write(FILE, text:format(round))
    assert(world:reload())
    collectgarbage(round % 10 == 0 and "collect" or "count")
    early = round == 10 and resident_kilobytes() or early
  end
  -- A sanitiser keeps freed memory aside, and finds leaks for itself.
  if early and not about_this_process("maps"):find "libasan" then
    t:between(resident_kilobytes() - early, -math.huge, 1024)
  end
  hero:press "jump"
  world:step(60)
  t:equal({ hero.vars.calls, hero.vars.loads }, { 1, 1 })
end)
