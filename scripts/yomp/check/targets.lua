-- Turns paths into things to check: what each file is, and whose folder it belongs to.

local core = require "yomp.core"
local files = require "yomp.files"
local lists = require "yomp.check.lists"
local yomp = require "yomp"

local targets = {}

---@alias yomp.TargetKind "character"|"weapon"|"rig"|"map"|"model"|"input"

---@class yomp.Target
---@field kind yomp.TargetKind
---@field path string As shown.
---@field id string What the engine loads it by: that path, or a stock name.
---@field dir string Where the names in it are looked up.

targets.PROFILE_FOLDERS = { "characters", "weapons", "rigs" }

local LONGEST_LOOK = 64 * 2 ^ 20
local INPUT = "profiles/input.lua"
local FOLDERS = {
  { kind = "character", path = "profiles/characters" },
  { kind = "weapon", path = "profiles/weapons" },
  { kind = "rig", path = "profiles/rigs" },
  { kind = "map", path = "maps" },
}

---@param name string
---@return boolean
local function is_model(name) return lists.has({ "obj", "glb", "gltf" }, name:lower():match "%.(%w+)$") end

---@param name string
---@return boolean
local function is_content(name) return name:lower():find "%.lua$" ~= nil or is_model(name) end

---An FBX file that is asked for by name is loaded, to be told what to do with it. One in a folder is let be.
---@param path string
---@return boolean
function targets.can_be_named(path) return is_content(path) or path:lower():find "%.fbx$" ~= nil end

---Whether a glTF file has a skin, or clips and nothing to stand on. It goes by the text, so that a broken
---file is still taken for what it is.
---@param path string
---@return boolean
local function is_for_a_rig(path)
  local file = core.path_kind(path) == "file" and path:lower():find "%.gl[bt]f?$" and io.open(path, "rb")
  if not file then return false end
  local text = file:read(LONGEST_LOOK) or ""
  file:close()
  local function has(key) return text:find('"' .. key .. '"%s*:%s*%[%s*{') ~= nil end
  return has "skins" or has "animations" and not has "meshes"
end

---For a file whose folder does not say.
---@param path string
---@return yomp.TargetKind
local function likely_kind(path)
  if not path:lower():find "%.lua$" then
    return not ("/" .. path):find "/maps/" and is_for_a_rig(path) and "model" or "map"
  end
  if ("/" .. path):find "/input%.lua$" then return "input" end
  local text = (core.read_text(path) or ""):gsub("%-%-[^\r\n]*", "")
  if text:find "%f[%w_]model%s*=%s*[\"']" or text:find "%f[%w_]bones%s*=" then return "rig" end
  local parent = text:match "%f[%w_]extends%s*=%s*[\"']([^\"']*)"
  if parent then
    if lists.has(yomp.list "weapons", parent) then return "weapon" end
    return core.nearest(parent, yomp.list "characters") and "character" or "weapon"
  end
  if text:find "%f[%w_]kind%s*=" or text:find "%f[%w_]gravity%s*=" then return "map" end
  local has_a_body = text:find "%f[%w_]body%s*=%s*{" or text:find "%f[%w_]animation%s*=%s*{%s*start"
  return has_a_body and "character" or "weapon"
end

---@param path string
---@return yomp.Target
function targets.of_file(path)
  path = path:gsub("//+", "/"):gsub("^%./", "")
  for _, folder in ipairs(FOLDERS) do
    local dir = ("/" .. path):match("^(.*)/" .. folder.path .. "/[^/]*%.[lL][uU][aA]$")
    dir = dir == "" and "." or dir and dir:sub(2)
    if dir then return { kind = folder.kind, path = path, id = path, dir = dir } end
  end
  local dir = ("./" .. path):match("^%./(.-)/?" .. INPUT .. "$")
  return { kind = likely_kind(path), path = path, id = path, dir = dir == "" and "." or dir or yomp.dir }
end

---@param found yomp.Target[]
---@param folder string
local function add_files(found, folder)
  for _, path in ipairs(files.under(folder, is_content)) do
    found[#found + 1] = targets.of_file(path)
  end
end

---The profiles and maps of a user's folder, and none of its scripts.
---@param dir string
---@return yomp.Target[]
function targets.of_project(dir)
  local found = {}
  for _, folder in ipairs(FOLDERS) do
    add_files(found, files.join(dir, folder.path))
  end
  local input = files.join(dir, INPUT)
  if core.path_kind(input) then found[#found + 1] = targets.of_file(input) end
  return found
end

---The folder whose `profiles/` or `maps/` this is, or is directly under.
---@param dir string
---@return string?
function targets.enclosing_project(dir)
  local path = core.path_kind(dir) and core.real_path(dir) or ""
  local project = path:match "^(.*)/profiles$" or path:match "^(.*)/profiles/[^/]+$"
    or path:match "^(.*)/maps$"
  for _, target in ipairs(project and targets.of_project(project) or {}) do
    if target.path:sub(1, #path + 1) == path .. "/" then return project end
  end
end

---Lua files under `profiles/` that no name leads to.
---@param dir string
---@return string[]
function targets.strays(dir)
  local strays = {}
  for _, path in ipairs(files.under(files.join(dir, "profiles"), is_content)) do
    local folder = path:match "profiles/([^/]+)/[^/]+%.[lL][uU][aA]$"
    local is_in_place = is_model(path) or lists.has(targets.PROFILE_FOLDERS, folder)
    if not is_in_place and path ~= files.join(dir, INPUT) then strays[#strays + 1] = path end
  end
  return strays
end

---@param folder string
---@return yomp.Target[]
function targets.of_folder(folder)
  local found = targets.of_project(folder)
  if not found[1] then add_files(found, folder) end
  return found
end

---@param dir string A folder with no content of its own.
---@return yomp.Target[]
function targets.of_stock(dir)
  local found = {}
  for _, folder in ipairs(FOLDERS) do
    for _, name in ipairs(core.list(folder.kind .. "s", dir)) do
      local path = ("<stock>/%s/%s.lua"):format(folder.path, name)
      found[#found + 1] = { kind = folder.kind, path = path, id = name, dir = dir }
    end
  end
  return found
end

return targets
