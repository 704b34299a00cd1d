-- The knobs of the stock profiles, turned one by one.
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

local STRIDE = 4 -- one knob in this many, to stay quick

local function values_of(world, kind, name)
  local values = {}
  for _, knob in ipairs(world:knobs(kind, name)) do
    values[knob.field] = knob.value
  end
  return values
end

local function turn_knobs(t, folder, kind, name)
  folder:write("profiles/characters/bare.lua", "return { rig = false }")
  local who = kind == "weapon" and { character = "bare", weapon = name } or { character = name }
  local world = yomp.world { dir = folder.dir }
  world:spawn(who)
  local wanted, turned = values_of(world, kind, name), 0
  for index, knob in ipairs(world:knobs(kind, name)) do
    if knob.path and type(knob.value) == "number" and index % STRIDE == 0 then
      local value = knob.value % 1 == 0 and knob.value + 1 or knob.value * 0.5
      local tuned, problem = world:tune(kind, name, knob.field, value)
      t:ok(tuned or not problem:find "only be changed in the file", problem)
      wanted[knob.field], turned = tuned and value or knob.value, turned + (tuned and 1 or 0)
    end
  end
  assert(world:save_tuning())
  local fresh = t:world { dir = folder.dir }
  fresh:spawn(who)
  t:equal(values_of(fresh, kind, name), wanted, name)
  world:close()
  return turned
end

scenario("what is tuned in a stock profile and saved is what a new world loads", function(t, folder)
  local turned = turn_knobs(t, folder, "character", "soldier")
  for _, name in ipairs(yomp.list "weapons") do
    turned = turned + turn_knobs(t, folder, "weapon", name)
    os.remove(folder:path("profiles/weapons/" .. name .. ".lua"))
  end
  t:ok(turned > 50, turned .. " knobs")
end)
