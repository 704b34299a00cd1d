-- What `render` shoots: one picture, a strip or an animation, and from where.

---@class yomp.Film
---@field path string
---@field animated boolean
---@field bare? boolean
---@field frames? integer
---@field seconds? number From the first frame to the last.
---@field fps number
---@field run_up? number Seconds of play before the first frame.
---@field interval? number
---@field x? number A camera that stands still has these six.
---@field y? number
---@field z? number
---@field yaw? number
---@field pitch? number
---@field fov? number

local LONGEST, MOST_IN_A_STRIP, FASTEST, FURTHEST = 60, 32, 50, 1e7
local RANGES = { { "frames", 2, MOST_IN_A_STRIP }, { "seconds", 0.01, LONGEST }, { "fps", 1, FASTEST } }
local USUAL_FPS, USUAL_FOV, USUAL_SECONDS = 25, 50, 4
-- A character has landed by the first. The second fills the graphs and the trail.
local SETTLING_SECONDS, RUN_UP_SECONDS = 0.5, 6

local film = {}

---@type yomp.Option[]
film.options = {
  { name = "frames", value = "N", help = "a strip of so many pictures" },
  { name = "seconds", value = "S", help = "that a strip or a GIF covers (4, or the rest of a recording)" },
  { name = "fps", value = "N", help = "of a GIF (25)" },
  { name = "camera", value = "PLACE", help = "stand still at X,Y,Z,YAW,PITCH[,FOV]" },
  { name = "bare", help = "leave out the HUD" },
}

---@param text string
---@param into yomp.Film
---@return boolean
local function read_camera(text, into)
  local numbers = {}
  for word in (text .. ","):gmatch "([^,]*)," do
    local number = tonumber(word)
    if not (number and math.abs(number) <= FURTHEST) then return false end
    numbers[#numbers + 1] = number
  end
  into.x, into.y, into.z, into.yaw, into.pitch = unpack(numbers)
  into.fov = numbers[6] or USUAL_FOV
  return #numbers >= 5 and #numbers <= 6 and into.fov >= 1 and into.fov <= 170
end

---@param shot yomp.Film
---@param seconds number For a film that does not say.
local function space_frames(shot, seconds)
  seconds = shot.seconds or seconds
  if shot.animated then
    shot.frames, shot.interval = math.max(math.floor(seconds * shot.fps + 0.5), 1), 1 / shot.fps
  else
    shot.interval = shot.frames and seconds / (shot.frames - 1)
  end
end

---Sets `options.film`, as it is for a map.
---@param options table<string, any>
---@return string? problem
function film.read(options)
  local numbers = {}
  for _, range in ipairs(RANGES) do
    local name, least, most = unpack(range)
    local number = tonumber(options[name])
    if options[name] and not (number and number >= least and number <= most) then
      return ("--%s must be a number from %g to %g"):format(name, least, most)
    end
    numbers[name] = number
  end
  local animated = options.out:lower():find "%.gif$" ~= nil
  if not (animated or options.out:lower():find "%.png$") then return "--out must end in .png or .gif" end
  if numbers.frames and numbers.frames % 1 ~= 0 then return "--frames must be a whole number" end
  if animated and numbers.frames then return "--frames is for a strip; a GIF takes --seconds and --fps" end
  if numbers.fps and not animated then return "--fps is for a GIF, so --out must end in .gif" end
  if numbers.seconds and not (animated or numbers.frames) then
    return "--seconds goes with --frames, or with an --out that ends in .gif"
  end
  ---@type yomp.Film
  local shot = {
    path = options.out,
    animated = animated,
    bare = options.bare,
    frames = numbers.frames,
    seconds = numbers.seconds,
    fps = numbers.fps or USUAL_FPS,
    run_up = SETTLING_SECONDS,
  }
  if options.camera and not read_camera(options.camera, shot) then
    return "--camera must be X,Y,Z,YAW,PITCH, and perhaps a field of view from 1 to 170"
  end
  options.size = options.size or (animated or shot.frames) and "640x360" or nil
  space_frames(shot, USUAL_SECONDS)
  options.film = shot
end

---Fits `options.film` to a recording, and moves `options.tick` back to where play starts.
---@param options table<string, any>
---@param replay yomp.Replay
---@return string? problem
function film.fit(options, replay)
  local shot, hz = options.film, replay.world.hz
  local first = options.tick or shot.interval and replay.first_tick or replay.last_tick
  replay:seek(first)
  local function is_peopled()
    if options.id then return replay.world:character(options.id) ~= nil end
    return #replay.world:characters() > 0
  end
  while not options.tick and not is_peopled() and first < replay.last_tick do
    first = first + 1
    replay:step(1)
  end
  if not is_peopled() then return ("the recording has no character to follow at tick %d"):format(first) end
  options.tick = math.max(first - math.floor(RUN_UP_SECONDS * hz), replay.first_tick)
  replay:seek(options.tick)
  while not is_peopled() do
    options.tick = options.tick + 1
    replay:step(1)
  end
  shot.run_up = (first - options.tick) / hz
  space_frames(shot, math.min((replay.last_tick - first) / hz, LONGEST))
end

return film
