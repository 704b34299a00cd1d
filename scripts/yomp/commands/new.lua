local core = require "yomp.core"
local files = require "yomp.files"
local templates = require "yomp.templates"
local yomp = require "yomp"

local DEFINITIONS = { "api", "fields" }

---@param path string
---@param text string
---@param replace? boolean
local function create(path, text, replace)
  assert(core.write_file(path, text, replace))
  print("wrote " .. path)
end

---For settings, which a folder that holds other work may have already.
---@param path string
---@param text string
local function create_or_keep(path, text)
  if core.path_kind(path) then return print("kept " .. path) end
  create(path, text)
end

---@param options yomp.SpawnOptions
---@param dir string
---@return { jog: number, sprint: number }
local function speeds_of(options, dir)
  local world = yomp.world { map = {}, dir = dir }
  return world:spawn(options):rules().speed
end

---A new weapon's speeds are scales, so that it suits every character.
---@param kind "weapon"|"character"
---@param name string
---@param from string
---@param dir string
---@return string
local function profile_text(kind, name, from, dir)
  local speed, base = speeds_of({ [kind] = from }, dir), kind == "weapon" and speeds_of({}, dir)
  local function written(gait)
    if not base then return ("%.4g"):format(speed[gait]) end
    return ("{ scale = %.4g }"):format(base[gait] > 0 and speed[gait] / base[gait] or 1)
  end
  local values = { NAME = name, FROM = ("%q"):format(from), JOG = written "jog", SPRINT = written "sprint" }
  return (templates[kind]:gsub("@(%u+)@", values))
end

---@param kind "weapon"|"character"
---@param name string
---@param from? string
---@return integer status
---@return string? problem
local function new_profile(kind, name, from)
  local unfit = files.why_not_a_name(name)
  if unfit then return 2, unfit end
  local path = ("profiles/%ss/%s.lua"):format(kind, name)
  local default = core.stock_text(path) and name or kind == "weapon" and "unarmed" or "survivor"
  if core.path_kind(files.join(yomp.dir, path)) then
    return 1, files.join(yomp.dir, path) .. " already exists"
  end
  if from and from:lower():find "%.lua$" then return 2, "--from takes a name, not a file" end
  create(files.join(yomp.dir, path), profile_text(kind, name, from or default, yomp.dir))
  return 0
end

---@param dir string
---@return string? problem
local function why_no_types(dir)
  for _, name in ipairs(DEFINITIONS) do
    local path = files.join(dir, ("types/%s.lua"):format(name))
    local is_ours = (core.read_text(path) or ""):find "`yomp new types` writes this"
    if core.path_kind(path) and not is_ours then return path .. " already exists, and is not yomp's" end
  end
  return nil
end

---@param dir string
---@return integer status
---@return string? problem
local function new_types(dir)
  local problem = why_no_types(dir)
  if problem then return 1, problem end
  for _, name in ipairs(DEFINITIONS) do
    create(files.join(dir, ("types/%s.lua"):format(name)), require("yomp.definitions." .. name)(), true)
  end
  create_or_keep(files.join(dir, ".luarc.json"), templates.editor_settings)
  return 0
end

---@param dir string
---@return integer status
---@return string? problem
local function new_project(dir)
  local carbine = profile_text("weapon", "carbine", "rifle", core.path_kind(dir) and dir or yomp.dir)
  local contents = {
    { files.join(dir, "profiles/weapons/carbine.lua"), carbine },
    { files.join(dir, "maps/yard.lua"), templates.map },
    { files.join(dir, "scripts/scenarios/carbine.lua"), templates.scenario },
    { files.join(dir, "ci.sh"), templates.ci },
  }
  local problem = why_no_types(dir)
  for _, file in ipairs(contents) do
    problem = problem or core.path_kind(file[1]) and file[1] .. " already exists" or nil
  end
  if problem then return 1, problem end
  for _, file in ipairs(contents) do
    create(file[1], file[2])
  end
  create_or_keep(files.join(dir, ".gitignore"), templates.ignored)
  return new_types(dir)
end

---@type yomp.Command
return {
  usage = "weapon NAME | character NAME | project DIR | types",
  summary = "Write a commented file that works as it is, a whole project, or the types for your editor.",
  example = "yomp new weapon smg --from rifle",
  options = { { name = "from", value = "NAME", help = "the profile to extend (unarmed, or survivor)" } },
  most = 2,
  run = function(arguments, options)
    local kind, name = arguments[1], arguments[2]
    local is_profile = kind == "weapon" or kind == "character"
    if not is_profile and kind ~= "project" and kind ~= "types" then
      return 2, "say what to make" .. core.hint(kind or "", { "weapon", "character", "project", "types" })
    end
    if options.from and not is_profile then return 2, "--from is for a weapon or a character" end
    if kind == "types" and name then return 2, "the types go in the current folder, or in that of --dir" end
    if kind == "types" then return new_types(yomp.dir) end
    if not name or name == "" then return 2, ("name the new %s"):format(kind) end
    if kind == "project" then return new_project(name:find "^/" and name or files.join(yomp.dir, name)) end
    return new_profile(kind --[[@as "weapon"|"character"]], name, options.from)
  end,
}
