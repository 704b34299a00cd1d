-- Sorts one table of options out among the parts that take them.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"

---@param given any
---@param what string The function that takes them.
---@param parts table<string, string[]> The keys of each part. One may be in several.
---@return table<string, table> sorted By part.
return function(given, what, parts)
  if given ~= nil and type(given) ~= "table" then error(what .. " takes a table of options", 0) end
  local sorted, known, all = {}, {}, {}
  for _, part in ipairs(keys_of(parts)) do
    sorted[part] = {}
    for _, key in ipairs(parts[part]) do
      sorted[part][key], known[key], all[#all + 1] = (given or {})[key], true, key
    end
  end
  for _, key in ipairs(keys_of(given or {})) do
    if not known[key] then
      error(("unknown option '%s' of %s%s"):format(key, what, core.hint(tostring(key), all)), 0)
    end
  end
  return sorted
end
