-- Writes docs/fields.md from the engine's field tables, to standard output: yomp run reference.lua

local field_text = require "yomp.field_text"
local fields = require("yomp").fields()

local INTRODUCTION = [[
# Field reference

Every key of a [profile](#profiles), a [rig](#rigs), a [map](#maps) and [the input file](#the-input-file),
and every [fact](#facts). `make docs` writes this page from the engine's own field tables.
[Profiles](profiles.md) explains the kinds of value, and how files combine.

In a profile, any field of the kind *number* in the groups down to `animation` may also be written
`{ scale = 0.9 }`, changed by a modifier, and read in an expression, as `jump.speed`.
]]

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

local written = {}

---@param record table
local function write_record(record)
  if written[record.name] then return end
  written[record.name] = true
  print(
    ("\n### %s\n\n| key | value | default | range | meaning |\n|---|---|---|---|---|"):format(record.name)
  )
  for _, field in ipairs(record) do
    local default, range = field_text.default(field), field_text.range(field)
    local row = { listed { field.name }, kind_of(field), default, range, (field.help:gsub("|", "\\|")) }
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

print "\n## The input file\n"
print "[Camera and input](camera.md#input) explains `profiles/input.lua`, and names the keys."
write_record(fields.input)
print(("\nBesides any button, `actions` takes %s."):format(listed(fields.headings)))
