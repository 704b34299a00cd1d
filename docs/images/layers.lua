-- Draws layers.png: `yomp run docs/images/layers.lua docs/images/layers.png`. pngquant then shrinks it.
local Stage = require "yomp.audit.stage"
local studio = require("yomp.view").studio()

local WIDTH, HEIGHT, GAP, LINE, SPAN = 278, 362, 2, 20, 2.12
local VIEWS = { { yaw = 90, pitch = -5 }, { yaw = 152, pitch = -8 } }
-- `phase` is of the stride, and `ahead` the metres before the feet that the picture is centred on.
local LAYERS = {
  { "unarmed", "sprint", { sprint = true }, phase = 0.2, ahead = -0.08 },
  { "knife", "jog", {}, phase = 0.68, ahead = 0 },
  { "pistol", "aimed", { aim = true }, phase = 0.24, ahead = 0.18 },
  { "rifle", "jog", {}, phase = 0.18, ahead = 0.05 },
  { "shotgun", "aimed, crouched", { aim = true, crouch = true }, phase = 0.56, ahead = 0.34 },
}

studio:begin(#LAYERS * (WIDTH + GAP) - GAP, #VIEWS * (HEIGHT + GAP) + LINE + 4 * GAP, LINE)
for column, layer in ipairs(LAYERS) do
  local stage, x = Stage.open("survivor", layer[1]), (column - 1) * (WIDTH + GAP)
  local hero = stage.hero
  hero:input(layer[3])
  hero:input { move = { 0, 1 } }
  stage:run(1.5)
  stage:run(2, function() return math.abs(hero.phase - layer.phase) < 0.02 end)
  for row, view in ipairs(VIEWS) do
    studio:shoot(stage.world, hero, {
      x = x, y = (row - 1) * (HEIGHT + GAP), width = WIDTH, height = HEIGHT, span = SPAN,
      centre = hero.position + { 0, 0.88, -layer.ahead }, yaw = view.yaw, pitch = view.pitch,
    })
  end
  studio:label(x + 4 * GAP, #VIEWS * (HEIGHT + GAP) + GAP, ("%s: %s"):format(layer[1], layer[2]))
  stage:close()
end
studio:write(arg[1])
studio:close()
