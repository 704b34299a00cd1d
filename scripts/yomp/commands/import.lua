local bones = require "yomp.rigging.bones"
local clips = require "yomp.rigging.clips"
local core = require "yomp.core"
local files = require "yomp.files"
local json = require "yomp.json"
local survey = require "yomp.rigging.survey"
local words = require "yomp.rigging.words"
local writing = require "yomp.rigging.writing"
local yomp = require "yomp"

local FALLBACK = "mannequin"

---A file's path as the rig's profile is to give it: relative, unless it is absolute and outside the folder.
---@param path string
---@return string
local function from_the_profile(path)
  local folder, name = path:match "^(.-)([^/]*)$"
  if not core.path_kind(path) then return path end
  local whole, project =
    files.join(core.real_path(folder .. "."), name), files.join(core.real_path(yomp.dir), "")
  if path:find "^/" and whole:sub(1, #project) ~= project then return path end
  local up = "../../"
  while whole:sub(1, #project) ~= project do
    project, up = project:match "^(.*/)[^/]+/$", up .. "../"
  end
  return up .. whole:sub(#project + 1)
end

---@param all string[]
---@param found table<string, string>
---@return string[]
local function absent(all, found)
  local missing = {}
  for _, name in ipairs(all) do
    if not found[name] then missing[#missing + 1] = name end
  end
  return missing
end

---Writes both files or neither.
---@param paths string[]
---@param texts string[]
---@param replace? boolean
local function write_both(paths, texts, replace)
  local earlier = core.path_kind(paths[1]) and core.read_text(paths[1])
  assert(core.write_file(paths[1], texts[1], replace))
  local written, problem = core.write_file(paths[2], texts[2], replace)
  if written then return end
  if earlier then
    core.write_file(paths[1], earlier, true)
  else
    os.remove(paths[1])
  end
  error(problem, 0)
end

---@param report table
local function show(report)
  local function say(label, list, otherwise)
    local text = list[1] and table.concat(list, ", ") or otherwise
    if text then print(words.printable(("%-15s %s"):format(label, text))) end
  end
  local guessed = { name = {}, structure = {} }
  for _, role in ipairs(bones.ROLES) do
    table.insert(guessed[report.evidence[role]] or {}, ("%s = %s"):format(role, report.bones[role]))
  end
  local own = {}
  for stock, clip in pairs(report.clips) do
    own[#own + 1] = ("%s = %s"):format(stock, clip)
  end
  table.sort(own)
  say("bones", { ("%d by their names"):format(#guessed.name) })
  say("by structure", guessed.structure)
  say("missing bones", report.missing_bones)
  say("hidden props", report.hide)
  for index, entry in ipairs(own) do
    say(index == 1 and "clips" or "", { entry })
  end
  say("missing clips", report.missing_clips)
  print(("%-15s every other clip, and the weapons, from the %s"):format("borrowed", FALLBACK))
  print(("\nwrote %s\nwrote %s"):format(report.rig, report.character))
end

---@param found yomp.Survey
---@param name string
---@param paths string[]
---@param options table<string, any>
local function import(found, name, paths, options)
  local profile = survey.profile(found, from_the_profile)
  local sprint = found.stands_for.sprint_f
  profile.fallback, profile.clips = FALLBACK, {}
  for stock, clip in pairs(found.stands_for) do
    profile.clips[stock] = not stock:find "^sprint" and clip or nil
  end
  local from = options.from
    or core.stock_text(("profiles/characters/%s.lua"):format(name)) and name
    or "survivor"
  local world = yomp.world { map = {} }
  world:spawn { character = from, pose = false }
  write_both(paths, { writing.rig(name, profile), writing.character(name, from, sprint) }, options.force)
  profile.clips.sprint = sprint
  local report = {
    rig = paths[1],
    character = paths[2],
    bones = found.roles,
    evidence = found.evidence,
    missing_bones = absent(bones.ROLES, found.roles),
    hide = found.props,
    clips = profile.clips,
    twins = found.twins,
    missing_clips = absent(clips.NOTABLE, found.stands_for),
    warnings = found.warnings,
  }
  if options.json then
    print(json.encode(report))
  else
    show(report)
  end
end

---@type yomp.Command
return {
  usage = "MODEL --name NAME [--clips FILE...]",
  summary = "Write a rig for a humanoid model, and a character that uses it.",
  example = "yomp import models/knight.glb --name knight --clips models/dodges.glb",
  options = {
    { name = "name", value = "NAME", help = "of the rig and the character (the file's)" },
    { name = "clips", value = "FILE...", help = "more files with clips for the same bones" },
    { name = "from", value = "NAME", help = "the character to extend (survivor)" },
    { name = "force", help = "replace the two files if they exist" },
    { name = "json", help = "report as JSON" },
  },
  most = 1,
  run = function(arguments, options)
    if not arguments[1] then return 2, "name a glTF or GLB file" end
    local name = options.name
      or arguments[1]:match("[^/]*$"):gsub("%.[^.]*$", ""):lower():gsub("[^%w_\128-\255]+", "_")
    local unfit = files.why_not_a_name(name)
    if unfit then return 2, unfit end
    if name == FALLBACK then
      return 2, ("'%s' is the stock rig, which this one borrows from: give another --name"):format(name)
    end
    if options.from == name then return 2, "--from and --name must differ" end
    local paths = {}
    for index, kind in ipairs { "rigs", "characters" } do
      paths[index] = files.join(yomp.dir, ("profiles/%s/%s.lua"):format(kind, name))
      if core.path_kind(paths[index]) and not options.force then
        return 1, paths[index] .. " already exists (--force replaces it)"
      end
    end
    local found = survey.of(arguments[1], options.clips or {})
    local problem = found.problem
      or found.triangles == 0 and "it has no mesh (give it to --clips, with a model that has)"
    if problem then
      return 1, words.printable(("%s:1: it cannot be a rig: %s"):format(found.path, problem))
    end
    import(found, name, paths, options)
    for _, warning in ipairs(found.warnings) do
      io.stderr:write(words.printable(warning), "\n")
    end
    return 0
  end,
}
