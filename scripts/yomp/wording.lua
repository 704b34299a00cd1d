-- Counts, hints and columns, for the commands' reports.

local wording = {}

---"1 run", "2 runs".
---@param count integer
---@param noun string
---@return string
function wording.counted(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

---@param name string|false|nil
---@return string
function wording.did_you_mean(name) return name and (" (did you mean '%s'?)"):format(name) or "" end

---In letters of UTF-8, not in bytes.
---@param text string
---@return integer
function wording.width(text) return #text:gsub("[\128-\191]", "") end

---@param text string
---@param width integer
---@return string
function wording.padded(text, width) return text .. (" "):rep(width - wording.width(text)) end

return wording
