-- What the commands cover when they are given no names, and numbers from their command lines.

local checked = require "yomp.search.options"
local core = require "yomp.core"
local files = require "yomp.files"
local keys_of = require "yomp.keys_of"
local yomp = require "yomp"

local content = {}

local FOLDERS = { characters = "profiles/characters/", weapons = "profiles/weapons/", maps = "maps/" }

---@param kind "characters"|"weapons"|"maps"
---@param dir? string
---@return string[] names The folder's own, or the stock ones where it has none.
function content.names(kind, dir)
  local all, own = yomp.list(kind, dir), {}
  for _, name in ipairs(all) do
    local stem = files.join(dir or yomp.dir, FOLDERS[kind] .. name)
    for _, ending in ipairs(kind == "maps" and { ".lua", ".obj", ".glb", ".gltf" } or { ".lua" }) do
      local found = core.path_kind(stem .. ending) or core.path_kind(stem .. ending:upper())
      if found and own[#own] ~= name then own[#own + 1] = name end
    end
  end
  return own[1] and own or all
end

---Whether one of the folder's weapons cannot be held by this character, but can by another. That is no fault:
---its layer may name clips of the other's rig.
---@param weapon string
---@param character string
---@param dir? string
---@return boolean
function content.is_for_another(weapon, character, dir)
  local path = files.join(dir or yomp.dir, FOLDERS.weapons .. weapon .. ".lua")
  if not core.path_kind(path) then return false end
  local world, suits_another = yomp.world { map = {}, dir = dir }, false
  local function holds(who, what)
    return (pcall(world.spawn, world, { character = who, weapon = what, pose = false }))
  end
  if not holds(character, weapon) and holds(character, "unarmed") then
    for _, other in ipairs { "survivor", unpack(content.names("characters", dir)) } do
      suits_another = suits_another or holds(other, weapon)
    end
  end
  world:close()
  return suits_another
end

---@param character string
---@param weapons string[]
---@return string[] kept All but those that are for another.
function content.weapons_for(character, weapons)
  local kept = {}
  for _, weapon in ipairs(weapons) do
    if not content.is_for_another(weapon, character) then kept[#kept + 1] = weapon end
  end
  return kept
end

---Turns the options that have a numeric rule into numbers, in place.
---@param options table<string, any>
---@param rules table<string, yomp.OptionRule>
---@return string? problem
function content.read_numbers(options, rules)
  local names = keys_of(rules)
  table.sort(names)
  for _, name in ipairs(names) do
    local text, rule = options[name], rules[name]
    if text and (rule[1] == "number" or rule[1] == "integer") then
      options[name] = tonumber(text)
      if not options[name] then return ("--%s must be a number, not '%s'"):format(name, text) end
      local fine, problem = pcall(checked, "", { [name] = options[name] }, { [name] = rule })
      if not fine then return "--" .. problem end
    end
  end
  return nil
end

---A name for a file in a folder, made of words that may hold anything.
---@param folder string
---@param words string[]
---@param ending string
---@return string
function content.file_for(folder, words, ending)
  local longest = 120
  return files.join(folder, table.concat(words, "_"):gsub("[^%w_%-]+", "_"):sub(1, longest) .. ending)
end

---@param problem any
---@return string text Without a place in yomp's own scripts.
function content.plain(problem) return (tostring(problem):gsub("^<stock>/scripts/[^:]*:%d+: ", "")) end

return content
