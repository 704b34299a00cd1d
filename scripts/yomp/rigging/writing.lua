-- The text of an imported rig's profile, and of its character's.

local bones = require "yomp.rigging.bones"

local writing = {}

local WIDTH = 110

---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('["\\]', "\\%0"):gsub("%c", function(c) return ("\\%03d"):format(c:byte()) end)
  return '"' .. escaped .. '"'
end

---@param lines string[]
---@param key string
---@param rows string[]
local function add_table(lines, key, rows)
  local short = ("  %s = { %s },"):format(key, table.concat(rows, ", "))
  if #short <= WIDTH then
    lines[#lines + 1] = rows[1] and short or ("  %s = {},"):format(key)
    return
  end
  lines[#lines + 1] = ("  %s = {\n    %s,\n  },"):format(key, table.concat(rows, ",\n    "))
end

---@param list string[]
---@return string[]
local function rows_of_list(list)
  local rows = {}
  for index, item in ipairs(list) do
    rows[index] = quoted(item)
  end
  return rows
end

---@param glossary table<string, string>
---@param key_of fun(key: string): string
---@return string[]
local function rows_of_glossary(glossary, key_of)
  local rows = {}
  for key, value in pairs(glossary) do
    rows[#rows + 1] = ("%s = %s"):format(key_of(key), quoted(value))
  end
  table.sort(rows)
  return rows
end

---A row for each role of the trunk, and one for each pair.
---@param roles table<string, string>
---@return string[]
local function rows_of_bones(roles)
  local rows = {}
  for _, role in ipairs(bones.ROLES) do
    local entry = roles[role] and ("%s = %s"):format(role, quoted(roles[role]))
    if entry and role:find "_r$" and roles[role:gsub("r$", "l")] then
      rows[#rows] = rows[#rows] .. ", " .. entry
    else
      rows[#rows + 1] = entry
    end
  end
  return rows
end

---@param name string
---@param profile table
---@return string
function writing.rig(name, profile)
  local lines = {
    ("-- %s: guessed by `yomp import`. `yomp inspect` lists the model's bones and clips."):format(name),
    "---@type yomp.RigProfile",
    "return {",
    ("  model = %s,"):format(quoted(profile.model)),
  }
  if profile.clip_files[1] then add_table(lines, "clip_files", rows_of_list(profile.clip_files)) end
  lines[#lines + 1] = ("  fallback = %s, -- lends its weapons, and any clip that this rig lacks\n"):format(
    quoted(profile.fallback)
  )
  add_table(lines, "bones", rows_of_bones(profile.bones))
  lines[#lines + 1] = "\n  -- Nodes that are not drawn."
  add_table(lines, "hide", rows_of_list(profile.hide))
  lines[#lines + 1] =
    "\n  -- For a clip that the layers ask for, this rig's own. Delete an entry to borrow the fallback's."
  add_table(lines, "clips", rows_of_glossary(profile.clips, tostring))
  if next(profile.twins) then
    lines[#lines + 1] =
      "\n  -- For a clip that runs on the spot, the one with root motion that gives its speed."
    add_table(
      lines,
      "twins",
      rows_of_glossary(profile.twins, function(key) return "[" .. quoted(key) .. "]" end)
    )
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

---@param name string
---@param from string
---@param sprint? string A clip for a gait that the stock layer has none for.
---@return string
function writing.character(name, from, sprint)
  local lines = {
    ("-- Try it with `yomp play --character %s`. The rig is scaled to `body.height`."):format(name),
    "---@type yomp.Profile",
    "return {",
    ("  extends = %s,"):format(quoted(from)),
    ("  rig = %s,"):format(quoted(name)),
    sprint and ("  layer = { sprint = { clips = %s } },"):format(quoted(sprint)),
  }
  return table.concat(lines, "\n") .. "\n}\n"
end

return writing
