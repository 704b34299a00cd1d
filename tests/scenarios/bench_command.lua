-- `yomp bench`. No time is judged here: only that the work is done and reported.

local scratch = require "scratch_folder"

local function figure(output, label, key)
  for row in output:gmatch "{[^{}]*}" do
    if row:find(('"label":"%s"'):format(label), 1, true) then
      return tonumber(row:match('"' .. key .. '":([^,}]+)'))
    end
  end
end

scratch.scenario("bench runs a user's own profiles on their own map", function(t, folder)
  folder:write("maps/yard.lua", 'return { { kind = "box", size = { 4000, 1, 4000 }, at = { 0, -0.5, 0 } } }')
  folder:write(
    "profiles/characters/snail.lua",
    'return { extends = "survivor", rig = false, speed = { jog = 1.5 }, jump = { speed = 0 } }'
  )
  local status, output, errors =
    folder:yomp "bench yard --character snail --weapon rifle --count 4 --ticks 300 --runs 1 --json"
  t:equal(status, 0, errors)
  -- Five seconds at the rifle's 0.9 of that jog, less a little while it drops from its start.
  t:near(figure(output, "running", "distance"), 5 * 1.5 * 0.9, 0.15)
  t:equal(figure(output, "idle", "distance"), 0)
  -- Each fires five times a second for three of the five.
  t:equal(figure(output, "fighting", "shots"), 4 * 15)
  t:equal(output:find '"stage":"movement"' ~= nil, true, output)
  t:equal(errors:find "running, run 1 of 1" ~= nil, true, errors)
end)

scratch.scenario("bench refuses what it cannot time, and says why", function(_, folder)
  folder:write("maps/void.lua", "return {}")
  folder:refuses({
    { "--only posse", 2, "did you mean 'poses'" },
    { "--runs 0", 2, "--runs must be a whole number from 1 to 100" },
    { "gym --only poses", 2, "take no map or profile" },
    { "void --quiet", 1, "no fixed ground" },
  }, "bench")
end)
