-- A field's default and range in words, for the reference and for editors.

local field_text = {}

---@param number number
---@return string
local function shown(number) return (("%.6g"):format(number):gsub("e%+0?", "e")) end

---@param field table One of `yomp.fields()`.
---@return string
function field_text.default(field)
  if field.required then return "required" end
  if field.choices then return "`" .. field.default .. "`" end
  if field.shape:find "layers" then return field.default == 0 and "none" or "all" end
  if type(field.default) == "number" then return shown(field.default) end
  return field.default ~= nil and tostring(field.default) or ""
end

---@param field table
---@return string
function field_text.range(field)
  if not field.low then return field.unit or "" end
  if field.record or field.shape == "strings" then return "up to " .. shown(field.high) end
  return ("%s to %s%s"):format(shown(field.low), shown(field.high), field.unit and " " .. field.unit or "")
end

return field_text
