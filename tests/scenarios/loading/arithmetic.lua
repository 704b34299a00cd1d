-- The sandbox has a `%` and a math.random of its own. tests/exact shows them alike on two processors.
local scenario = require("tests.scenarios.scratch_folder").scenario
local yomp = require "yomp"

---The values of some expressions within a map.
local function evaluate(folder, preamble, expressions)
  local entries, values = {}, {}
  for i, expression in ipairs(expressions) do
    entries[i] = ("{ kind = 'marker', name = 'm%d', at = { %s, 0, 0 } },"):format(i, expression)
  end
  folder:write("maps/sums.lua", ("%s\nreturn { %s }"):format(preamble, table.concat(entries, "\n")))
  local world = yomp.world { map = "sums", dir = folder.dir }
  for i in ipairs(expressions) do
    values[i] = world:marker("m" .. i).x
  end
  return values
end

scenario("a map's % binds and rounds as the Lua manual says", function(t, folder)
  local expressions = { "-7 % 3", "7%-3", "2 * 7 % 4 * 5", "1 + 17 % (9 % 5) % 3", "5.5 % 2", "#'a%b' % '2'" }
  t:equal(evaluate(folder, "", expressions), { 2, -2, 10, 2, 1.5, 1 })
  local _, problem = pcall(evaluate, folder, "\nlocal x = 1 % nothing", {})
  t:contains(problem, "sums.lua:2: attempt to take the remainder of a nil value")
end)

scenario("a map's math.random is even, within its bounds, and follows its seed", function(t, folder)
  local preamble = [[
    local counts, sum = { 0, 0, 0 }, 0
    for seed = 1, 900 do
      math.randomseed(seed)
      sum = sum + math.random()
      local face = math.random(4, 6) - 3
      counts[face] = counts[face] + 1
    end
    local function first_of(seed) math.randomseed(seed) return math.random(1000) end]]
  local asked = { "sum / 900", "counts[1]", "counts[3]", "first_of(5) - first_of(5)" }
  local found = evaluate(folder, preamble, asked)
  -- Each tolerance is some four standard deviations.
  t:near(found[1], 0.5, 0.04)
  t:near(found[2], 300, 60)
  t:near(found[3], 300, 60)
  t:equal(found[4], 0)
end)
