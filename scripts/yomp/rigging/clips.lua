-- Guesses which of the stock layers' clips each of a model's can stand for. A name says what a clip is, but a
-- cycle's direction is measured: names such as "Strafe_Left" are often loose.

local words = require "yomp.rigging.words"

local clips = {}

---@class yomp.SurveyedClip
---@field name string
---@field file string
---@field seconds number
---@field speed? number
---@field heading? number
---@field source? "root"|"twin"|"foot"
---@field twin? string
---@field role? string The stock clip that it can stand for.

local SYNONYMS = {
  walking = "walk",
  running = "run",
  jog = "run",
  jogging = "run",
  sprinting = "sprint",
  crouching = "crouch",
  crouched = "crouch",
  swimming = "swim",
  falling = "fall",
  landing = "land",
  dying = "death",
  die = "death",
  reloading = "reload",
  aiming = "aim",
  jumping = "jump",
}
local FILLER = words.set "a loop cycle anim animation neutral standing unarmed"
local DIRECTIONS =
  words.set "f b l r fl fr bl br fwd bwd forward forwards back backward backwards left right strafe"
local MOVING, ON_THE_SPOT = words.set "rm root motion rootmotion", words.set "ip in place inplace"

-- Blows, flinches and landings are left to the stock clips, which were timed for the stock rules.
-- By the words of a name, in alphabetical order. The earlier spelling wins.
local STILL = {
  { "idle", "idle", "breathing idle" },
  { "crouch_idle", "crouch idle" },
  { "jump_start", "jump start", "air jump" },
  { "jump_loop", "jump", "idle jump", "fall", "fall idle" },
  { "die", "death" },
  { "interact", "interact" },
  { "use", "item use", "consume item" },
  { "swim", "fwd swim", "forward swim", "swim" },
  { "swim_idle", "idle swim" },
  { "pistol_idle", "idle pistol" },
  { "pistol_reload", "pistol reload" },
  { "rifle_idle", "idle rifle" },
  { "rifle_reload", "reload rifle" },
}
local CYCLES = {
  walk = "walk",
  run = "jog",
  crouch = "crouch",
  ["crouch walk"] = "crouch",
  sprint = "sprint",
  ["rifle walk"] = "rifle_walk",
  ["rifle run"] = "rifle_jog",
  ["pistol walk"] = "pistol_walk",
  ["pistol run"] = "pistol_jog",
}
-- What exporters call a file's only clip. Its speed, in m/s, tells its gait.
local NAMELESS, FASTEST_WALK =
  { ["0 clip"] = true, ["com mixamo"] = true, take = true, action = true }, 2.5
-- By eighths of a turn to the left.
local WAYS = { [0] = "f", "fl", "l", "bl", "b", "br", "r", "fr" }

---The stock clips whose lack is worth a word.
clips.NOTABLE = {
  "idle",
  "walk_f",
  "jog_f",
  "jog_l",
  "jog_r",
  "jog_b",
  "crouch_idle",
  "crouch_f",
  "jump_start",
  "jump_loop",
  "die",
}

---A name's telling words, in order. Those of a second variant, such as "Walking_B", still tell it apart.
---@param name string
---@param ... table<string, true> More words to leave out.
---@return string
local function gist(name, ...)
  local kept = {}
  for _, word in ipairs(words.of(name)) do
    local tells = not (FILLER[word] or word:find "^0*1$")
    for _, set in ipairs { ... } do
      tells = tells and not set[word]
    end
    kept[#kept + 1] = tells and (SYNONYMS[word] or word) or nil
  end
  table.sort(kept)
  return table.concat(kept, " ")
end

---For each clip that stays on the spot, the one like it that travels.
---@param all yomp.SurveyedClip[]
---@return table<string, string>
function clips.twins(all)
  local travelling, twins = {}, {}
  for _, clip in ipairs(all) do
    if clip.source == "root" then travelling[gist(clip.name, MOVING)] = clip end
  end
  for _, clip in ipairs(all) do
    local twin = clip.source ~= "root" and travelling[gist(clip.name, ON_THE_SPOT)]
    twins[clip.name] = twin and twin.name or nil
  end
  return twins
end

---@param clip yomp.SurveyedClip
---@return string? stock
---@return number? rank Lower is better.
local function as_cycle(clip)
  if not clip.source then return nil end
  local said = gist(clip.name, DIRECTIONS, MOVING, ON_THE_SPOT)
  local gait = CYCLES[said] or NAMELESS[said] and (clip.speed < FASTEST_WALK and "walk" or "jog")
  if not gait then return nil end
  local eighths = math.floor(clip.heading / 45 + 0.5)
  return gait .. "_" .. WAYS[eighths % 8], CYCLES[said] and 0 or 1
end

---@param clip yomp.SurveyedClip
---@return string? stock
---@return number? rank
local function as_still(clip)
  local said = gist(clip.name, ON_THE_SPOT)
  for _, spellings in ipairs(clip.seconds > 0 and STILL or {}) do
    for rank = 2, #spellings do
      if spellings[rank] == said then return spellings[1], rank end
    end
  end
  return nil
end

---The model's clip for each stock one, which also gets that `role`. Of equals the first is taken, so the
---model's own come before a file's.
---@param all yomp.SurveyedClip[]
---@return table<string, string>
function clips.guess(all)
  local chosen, ranks = {}, {}
  for _, clip in ipairs(all) do
    local stock, rank = as_cycle(clip)
    if not stock then
      stock, rank = as_still(clip)
    end
    clip.role = stock
    if stock and rank < (ranks[stock] or math.huge) then
      chosen[stock], ranks[stock] = clip.name, rank
    end
  end
  -- One way of holding a gun at rest, and another on the move, would have it jump between them.
  for _, gun in ipairs { "pistol", "rifle" } do
    if not (chosen[gun .. "_walk_f"] or chosen[gun .. "_jog_f"]) then chosen[gun .. "_idle"] = nil end
  end
  for _, clip in ipairs(all) do
    clip.role = chosen[clip.role] == clip.name and clip.role or nil
  end
  return chosen
end

return clips
