-- What `play` and `render` have in common.

local core = require "yomp.core"
local did_you_mean = require("yomp.wording").did_you_mean
local replay_options = require "yomp.replay_options"
local yomp = require "yomp"

local LARGEST_SIDE, MOST_BOTS = 8192, 1000
local QUALITIES = { low = 1, medium = 2, high = 3 }

local view_options = {}

view_options.CHARACTER = "soldier"

---@type yomp.Option
view_options.size = { name = "size", value = "WxH", help = "in pixels (1280x720)" }
---@type yomp.Option
view_options.debug =
  { name = "debug", value = "LAYERS", help = "debug drawing, as in capsule,skeleton,guides; or all" }
---@type yomp.Option
view_options.quality =
  { name = "quality", value = "LEVEL", help = "low, medium or high (high; low in a software window)" }
---@type yomp.Option
view_options.panels = { name = "panels", value = "NAMES", help = "open these panels, as in tuning,graphs" }

---@type yomp.Option[]
view_options.list = {
  { name = "character", value = "NAME", help = "who to be (soldier)" },
  { name = "weapon", value = "NAME", help = "what to hold (unarmed)" },
  { name = "start", value = "MARKER", help = "where to begin (start)" },
  { name = "bots", value = "N", help = "how many wander about (4 on the gym, or else 0)" },
  view_options.debug,
  view_options.quality,
  view_options.panels,
  view_options.size,
}

---@param options table<string, any>
---@return { width: number, height: number, bots: number? }?
---@return string? problem
function view_options.read(options)
  local width, height = (options.size or "1280x720"):match "^(%d+)x(%d+)$"
  width, height = tonumber(width) or 0, tonumber(height) or 0
  if math.min(width, height) < 16 or math.max(width, height) > LARGEST_SIDE then
    return nil, ("--size must be like 1280x720, each from 16 to %d"):format(LARGEST_SIDE)
  end
  local bots = options.bots and (tonumber(options.bots:match "^%d+$") or math.huge)
  if bots and bots > MOST_BOTS then
    return nil, ("--bots must be a whole number from 0 to %d"):format(MOST_BOTS)
  end
  if options.quality and not QUALITIES[options.quality] then
    local nearest = core.nearest(options.quality, { "low", "medium", "high" })
    return nil, "--quality must be low, medium or high" .. did_you_mean(nearest)
  end
  return { width = width, height = height, bots = bots }
end

---@param job "play"|"render"
---@param map string
---@param options table<string, any>
---@return integer status
---@return string? problem
function view_options.open(job, map, options)
  local numbers, misuse = view_options.read(options)
  if not numbers then return 2, misuse end
  local problem = require("yomp.view")[job]({
    map = map,
    dir = yomp.dir,
    character = options.character or view_options.CHARACTER,
    weapon = options.weapon or "unarmed",
    start = options.start,
    bots = numbers.bots,
    debug = options.debug,
    quality = QUALITIES[options.quality],
    panels = options.panels,
    width = numbers.width,
    height = numbers.height,
    recording = options.recording,
    with = options.with,
    ghosts = options.ghosts,
    tick = options.tick,
    id = options.id,
    meeting = options.meeting,
  }, options.film)
  return problem and 1 or 0, problem
end

---@param job "play"|"render"
---@param path string
---@param options table<string, any> With its numbers read.
---@return integer status
---@return string? problem
function view_options.open_recording(job, path, options)
  local replay = yomp.replay(path, { with = not options.ghosts and options.with or nil })
  replay_options.warn(replay)
  if options.tick and options.id then
    replay:seek(options.tick)
    local character, problem = replay_options.character(replay, options.id)
    if not character then return 1, problem end
  end
  if options.film then
    local problem = require("yomp.film").fit(options, replay)
    if problem then return 1, problem end
  end
  replay:close()
  options.recording = path
  return view_options.open(job, "", options)
end

return view_options
