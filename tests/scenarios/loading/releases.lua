-- What each release wrote still opens. tests/formats/make.lua says what is in it.
local core = require "yomp.core"
local yomp = require "yomp"

local function expect_the_second(t, world)
  local hero = world:characters()[1]
  t:equal(world.tick, 60)
  t:near(hero.position, { 0, 1, -4 }, 0.02)
  t:near(hero.velocity, { 0, 0, -4 }, 0.001)
  t:equal({ hero.vars.ammo, hero.vars.stamina, hero.state, hero.surface }, { 2, 75, "move", "planks" })
  t:equal({ hero:action "upper" }, { "fire", "burn" })
  t:near(world:thing("lift").position, { -5, 2, 0 }, 0.001)
  t:equal(world:thing("lamp").on, false)
end

local releases = {}
for _, name in ipairs(core.list_folder "tests/formats") do
  releases[#releases + 1] = name:match "^%d+%.%d+$"
end

yomp.scenario("this version has its fixtures, which make fixtures writes", function(t)
  t:equal(core.path_kind("tests/formats/" .. yomp.version:match "^%d+%.%d+"), "folder")
end)

for _, release in ipairs(releases) do
  local dir = "tests/formats/" .. release

  yomp.scenario("the profiles and the map of " .. release .. " play as they did", function(t)
    local world = t:world { dir = dir, map = "dock" }
    local hero = world:spawn { character = "keeper", weapon = "flare", at = { 0, 1, 0 } }
    hero:input { move = { 0, 1 } }
    hero:press "fire"
    hero.vars.stamina = 75
    world:step(60)
    expect_the_second(t, world)
  end)

  yomp.scenario("a snapshot of " .. release .. " is restored", function(t)
    local file = assert(io.open(dir .. "/second.snapshot", "rb"))
    local world = t:world { dir = dir, map = "dock" }
    world:restore(file:read "*a")
    file:close()
    expect_the_second(t, world)
  end)

  yomp.scenario("a recording of " .. release .. " is replayed", function(t)
    local replay = yomp.replay(dir .. "/second.yomprec")
    replay:seek(60)
    expect_the_second(t, replay.world)
    t:equal({ replay:verify() }, { true })
  end)

  yomp.scenario("every name that " .. release .. " exported is still there", function(t)
    local present, gone = {}, {}
    for _, name in ipairs(dofile "tests/formats/names.lua"()) do
      present[name] = true
    end
    for name in io.lines(dir .. "/names.txt") do
      gone[#gone + 1] = not present[name] and name or nil
    end
    t:equal(gone, {})
  end)
end
