-- The lists in what `hero:rules()` gives.

local lists = {}

---@param list any[]
---@param wanted any
---@return boolean
function lists.has(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
  return false
end

---Rules in the order that the engine tries them.
---@param rules table[]
---@return table[]
function lists.by_priority(rules)
  local sorted = { unpack(rules) }
  table.sort(sorted, function(a, b)
    if a.priority ~= b.priority then return a.priority > b.priority end
    return a.name < b.name
  end)
  return sorted
end

return lists
