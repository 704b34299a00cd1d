-- Two folders between which the sprint is cut by a tenth, and a scenario with markup for a name.

local planted = {}

planted.NAME = "<img src=x> a | sprint & `b`"
planted.SURVIVOR = "profiles/characters/survivor.lua"
planted.CUT = 'return {\n  extends = "survivor",\n  speed = { sprint = 6.3 },\n}'

local SCENARIOS = [[
yomp.scenario(%q, function(t)
  local hero = t:spawn {}
  t:wait(hero, 0.5)
  t:keep(hero, { move = { 0, 1 }, sprint = true }, 1)
  t:near(hero.position.z, -7, 0.001)
end)
yomp.scenario("a jog", function(t) t:keep(t:spawn {}, { move = { 0, 1 } }, 1) end)
]]

function planted.write(folder)
  folder:write("old/scripts/scenarios/runs.lua", SCENARIOS:format(planted.NAME))
  folder:write("new/" .. planted.SURVIVOR, planted.CUT)
end

return planted
