-- What `play` and `render` have in common.

local yomp = require "yomp"

local LARGEST_SIDE = 8192

local view_options = {}

---@type yomp.Option[]
view_options.list = {
  { name = "character", value = "NAME", help = "who to be (soldier)" },
  { name = "weapon", value = "NAME", help = "what to hold (unarmed)" },
  { name = "size", value = "WxH", help = "in pixels (1280x720)" },
}

---@param job "play"|"render"
---@param map string
---@param options table<string, any>
---@return integer status
---@return string? problem
function view_options.open(job, map, options)
  local width, height = (options.size or "1280x720"):match "^(%d+)x(%d+)$"
  width, height = tonumber(width) or 0, tonumber(height) or 0
  if math.min(width, height) < 16 or math.max(width, height) > LARGEST_SIDE then
    return 2, ("--size must be like 1280x720, each from 16 to %d"):format(LARGEST_SIDE)
  end
  local problem = require("yomp.view")[job] {
    map = map,
    dir = yomp.dir,
    character = options.character or "soldier",
    weapon = options.weapon or "unarmed",
    width = width,
    height = height,
    out = options.out,
  }
  return problem and 1 or 0, problem
end

return view_options
