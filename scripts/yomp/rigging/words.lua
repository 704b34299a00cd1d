-- Names, as the words in them: exporters differ mostly in case, order and punctuation.

local words = {}

---"mixamorig:LeftUpLeg" is left, up and leg. A namespace, or an armature's name before a bar, is dropped.
---@param name string
---@return string[]
function words.of(name)
  local bare = name:gsub("#%d+$", ""):match "([^:|]*)[:|]*$"
  local spaced = bare:gsub("(%l)(%u)", "%1 %2"):gsub("(%u)(%u%l)", "%1 %2"):gsub("%d+", " %0 ")
  local found = {}
  for word in spaced:lower():gmatch "[%w\128-\255]+" do
    found[#found + 1] = word
  end
  return found
end

---@param text string Words, apart by blanks.
---@return table<string, true>
function words.set(text)
  local set = {}
  for word in text:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---@param name string
---@param set table<string, true>
---@return boolean
function words.any(name, set)
  for _, word in ipairs(words.of(name)) do
    if set[word] then return true end
  end
  return false
end

---Fit for a terminal, or for a comment.
---@param text string
---@return string
function words.printable(text) return (text:gsub("%c", "?")) end

return words
