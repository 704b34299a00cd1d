-- Writes docs/fields.md from the engine's field tables, to standard output: yomp run reference.lua

local fields = require("yomp").fields()

local INTRODUCTION = [[
# Field reference

Every key of a profile and a map. `make docs` writes this page from the engine's own field tables.
[Profiles](profiles.md) explains the kinds of value, and how files combine.

In a profile, any field of the kind *number* in the groups down to `animation` may also be written
`{ scale = 0.9 }`, changed by a modifier, and read in an expression, as `jump.speed`.
]]

---@param number number
---@return string
local function shown(number) return (("%.6g"):format(number):gsub("e%+0?", "e")) end

---@param names string[]
---@return string
local function listed(names) return "`" .. table.concat(names, "`, `") .. "`" end

---@param field table
---@return string
local function kind_of(field)
  if field.choices then return listed(field.choices) end
  if not field.record then return field.shape end
  local link = ("[%s](#%s)"):format(field.record.name, (field.record.name:gsub(" ", "-")))
  if field.shape == "table" then return link end
  return field.shape == "list" and "list of " .. link
    or link .. " by name" .. (field.merges and ", merged" or "")
end

---@param field table
---@return string
local function default_of(field)
  if field.required then return "required" end
  if field.choices then return listed { field.choices[1] } end
  if field.shape:find "layers" then return field.default == 0 and "none" or "all" end
  if type(field.default) == "number" then return shown(field.default) end
  return field.default ~= nil and tostring(field.default) or ""
end

---@param field table
---@return string
local function range_of(field)
  if not field.low then return field.unit or "" end
  if field.record then return "up to " .. shown(field.high) end
  return ("%s to %s%s"):format(shown(field.low), shown(field.high), field.unit and " " .. field.unit or "")
end

local written = {}

---@param record table
local function write_record(record)
  if written[record.name] then return end
  written[record.name] = true
  print(
    ("\n### %s\n\n| key | value | default | range | meaning |\n|---|---|---|---|---|"):format(record.name)
  )
  for _, field in ipairs(record) do
    local row = { listed { field.name }, kind_of(field), default_of(field), range_of(field), field.help }
    print("| " .. table.concat(row, " | ") .. " |")
  end
  for _, field in ipairs(record) do
    if field.record then write_record(field.record) end
  end
end

io.write(INTRODUCTION, "\n## Profiles\n")
write_record(fields.profile)

print "\n## Facts\n\n| name | value | meaning |\n|---|---|---|"
for _, fact in ipairs(fields.facts) do
  print(("| `%s` | %s | %s |"):format(fact.name, kind_of(fact), fact.help))
end
print(
  ("\nStock buttons: %s.\n\nThe engine's events: %s."):format(listed(fields.buttons), listed(fields.events))
)

print "\n## Rigs"
write_record(fields.rig)

print "\n## Maps"
for _, record in ipairs(fields.map) do
  write_record(record)
end
