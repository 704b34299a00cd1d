-- `yomp render` on maps that move. Each picture must be the same as that of another map, or differ.
local scratch = require "tests.scenarios.scratch_folder"

local STAGE = [[return { { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "start" }, { kind = "marker", name = "aside", at = { 9, 0, 0 } }, %s }]]
local BLOCK = 'kind = "box", size = { 2, 2, 2 }, at = { 2, 1, -4 }'

local function picture(t, folder, entries, options)
  folder:write("maps/stage.lua", STAGE:format(entries))
  local status, _, errors = folder:yomp("render stage --size 640x360 --out stage.png " .. (options or ""))
  t:equal({ status, errors }, { 0, "" })
  local file = assert(io.open(folder:path "stage.png", "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

scratch.scenario("what is switched off, or has no colour, shows only in the guides", function(t, folder)
  local bare = picture(t, folder, "")
  local unseen = ([[{ %s, on = false }, { kind = "water", radius = 9, on = false },
    { kind = "zone", radius = 2 }, { kind = "gravity", radius = 1, at = { 0, 1, -6 } }]]):format(BLOCK)
  t:ok(picture(t, folder, unseen) == bare)
  t:ok(picture(t, folder, unseen, "--debug guides") ~= bare, "guides")
  t:ok(picture(t, folder, '{ kind = "zone", radius = 2, colour = { 1, 0, 0 } }') ~= bare, "a coloured zone")
  t:ok(picture(t, folder, '{ kind = "water", size = { 99, 99, 99 }, density = 0 }') ~= bare, "under water")
end)

scratch.scenario("a solid is drawn where it has gone, in the colour that it was painted", function(t, folder)
  local wanted = picture(t, folder, ('{ %s, name = "block", colour = { 1, 0, 0 } }'):format(BLOCK))
  t:ok(picture(t, folder, ('{ %s, name = "block" }'):format(BLOCK)) ~= wanted, "grey")
  local moved = [[{ kind = "box", name = "block", size = { 2, 2, 2 }, at = { -3, 1, -9 },
    motion = { to = { 2, 1, -4 }, seconds = 0.2 } },
    { kind = "zone", radius = 1, enter = { paint = "block", colour = { 1, 0, 0 } } }]]
  t:ok(picture(t, folder, moved) == wanted)
end)

scratch.scenario("a ladder is not drawn as its box", function(t, folder)
  local shape = "size = { 0.8, 3, 0.1 }, at = { 1, 1.5, -3 }"
  local ladder = picture(t, folder, ('{ kind = "ladder", %s }'):format(shape))
  t:ok(ladder ~= picture(t, folder, ('{ kind = "box", %s }'):format(shape)))
  t:ok(ladder ~= picture(t, folder, ""))
end)

scratch.scenario("--start names the marker to begin at", function(t, folder)
  t:ok(picture(t, folder, "", "--start aside") ~= picture(t, folder, ""))
  local status, _, errors = folder:yomp "render stage --out stage.png --start asid"
  t:equal(status, 1)
  t:contains(errors, "the map has no marker 'asid' (did you mean 'aside'?)")
end)
