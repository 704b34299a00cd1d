-- All that can be told of a model and its files of clips, for `yomp inspect` and `yomp import`.

local bones = require "yomp.rigging.bones"
local clips = require "yomp.rigging.clips"
local core = require "yomp.core"
local files = require "yomp.files"
local yomp = require "yomp"

local survey = {}

---@class yomp.Survey
---@field path string
---@field clip_files string[]
---@field model yomp.Model
---@field triangles integer
---@field roles table<string, string>
---@field evidence table<string, "name"|"structure">
---@field props string[]
---@field clips yomp.SurveyedClip[]
---@field stands_for table<string, string> The clip for each stock one.
---@field twins table<string, string>
---@field warnings string[]
---@field unmeasured? string The first clip that there was no room to measure.
---@field height? number
---@field facing? number
---@field problem? string Why it cannot be a rig.

local MOST_NODES = 512
-- Each clip that is measured takes memory by its nodes and its length, up to this many seconds.
local MOST_NODE_SECONDS, LONGEST_FRAMES = 200000, 70
-- In m/s. Hips that end a clip nearer than this would take them have only sat down or fallen over.
local LEAST_ROOT_SPEED = 0.25

---As the shell has it, or else in the user's folder.
---@param path string
---@return string
local function locate(path)
  local in_folder = files.join(yomp.dir, path)
  return not core.path_kind(path) and core.path_kind(in_folder) and in_folder or path
end

---@param found yomp.Survey
local function list_clips(found)
  local seen = {}
  for index, path in ipairs { found.path, unpack(found.clip_files) } do
    local file = index == 1 and found.model or yomp.model(path, { dir = "." })
    for _, clip in ipairs(file.clips) do
      -- Mixamo gives every clip one name, so a file with only one is known by its own.
      local name = index > 1 and not file.clips[2] and path:match "([^/]*)%.[^./]*$" or clip.name
      if not seen[name] then
        table.insert(found.clips, { name = name, file = path, seconds = clip.seconds })
      end
      seen[name] = true
    end
    if index > 1 and not file.clips[1] then table.insert(found.warnings, path .. ":1: it has no clips") end
  end
end

---The rig that the guesses make, with the paths that it is to have.
---@param found yomp.Survey
---@param written fun(path: string): string
---@return table
function survey.profile(found, written)
  local profile = {
    model = written(found.path),
    bones = found.roles,
    hide = found.props,
    twins = found.twins,
    clip_files = {},
  }
  for index, path in ipairs(found.clip_files) do
    profile.clip_files[index] = written(path)
  end
  return profile
end

---@param found yomp.Survey
local function measure(found)
  local made, rig = pcall(yomp.rig, survey.profile(found, tostring), ".")
  if not made then
    found.problem = tostring(rig):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
    return
  end
  found.height, found.facing = rig.height, rig.facing
  local work = 0
  for _, clip in ipairs(found.clips) do
    work = work + math.min(clip.seconds + 1, LONGEST_FRAMES) * #found.model.nodes
    if work > MOST_NODE_SECONDS then
      found.unmeasured = clip.name
      return
    end
    local measured = rig:measure(clip.name)
    if measured.source == "foot" or measured.speed >= LEAST_ROOT_SPEED then
      clip.speed, clip.heading, clip.source = measured.speed, measured.heading, measured.source
    end
    clip.twin = found.twins[clip.name]
  end
end

---Raises if a file cannot be read.
---@param path string
---@param clip_files string[]
---@return yomp.Survey
function survey.of(path, clip_files)
  local found =
    { path = locate(path), clip_files = {}, clips = {}, twins = {}, stands_for = {}, triangles = 0 }
  for index, file in ipairs(clip_files) do
    found.clip_files[index] = locate(file)
  end
  found.model = yomp.model(found.path, { dir = "." })
  local merged = clip_files[1] and yomp.model(found.path, { dir = ".", clip_files = found.clip_files })
  found.warnings = { unpack((merged or found.model).warnings) }
  for _, node in ipairs(found.model.nodes) do
    found.triangles = found.triangles + (node.in_scene and node.triangles or 0)
  end
  list_clips(found)
  local count = #found.model.nodes
  local guess = count <= MOST_NODES and bones.guess(found.model)
    or { roles = {}, evidence = {}, props = {} }
  found.roles, found.evidence, found.props = guess.roles, guess.evidence, guess.props
  if count > MOST_NODES then
    found.problem = ("it has %d nodes, more than a rig's limit of %d"):format(count, MOST_NODES)
  elseif guess.problem then
    found.problem = found.model.skins[1] and "it is not a humanoid: " .. guess.problem
      or "it has no skeleton"
  else
    measure(found)
    found.twins = clips.twins(found.clips)
    if next(found.twins) then measure(found) end
    found.stands_for = clips.guess(found.clips)
  end
  if found.unmeasured then
    table.insert(
      found.warnings,
      ("%s:1: the clips from '%s' on are too many to measure"):format(found.path, found.unmeasured)
    )
  end
  return found
end

return survey
