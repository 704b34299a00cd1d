-- Keeps users' text as text in XML, HTML, Markdown and the shell.

local markup = {}

local REPLACEMENT = 0xfffd

---@param sequence string A byte beyond ASCII, and the continuation bytes after it.
---@return integer code The replacement character's, unless it is UTF-8 for one that XML allows.
local function code_of(sequence)
  local lead = sequence:byte()
  local size = lead >= 0xf0 and 4 or lead >= 0xe0 and 3 or 2
  local code = lead % 2 ^ (7 - size)
  for index = 2, #sequence do
    code = code * 64 + sequence:byte(index) % 64
  end
  local in_xml = code >= 0xa0 and code < 0xd800 or code >= 0xe000 and code < 0xfffe or code > 0xffff
  local valid = lead >= 0xc2 and lead <= 0xf4 and #sequence == size and code < 0x110000
  return valid and in_xml and code or REPLACEMENT
end

local BEYOND_ASCII = "[\128-\255][\128-\191]*"

---@param code integer
---@return string
local function reference(code) return ("&#%d;"):format(code) end

---For XML and HTML, in an element or an attribute. The result is ASCII.
---@param text string
---@return string
function markup.xml(text)
  local plain = text:gsub("[%c<>&\"']", function(mark)
    return reference(mark:find "[\t\n\r<>&\"']" and mark:byte() or REPLACEMENT)
  end)
  return (plain:gsub(BEYOND_ASCII, function(sequence) return reference(code_of(sequence)) end))
end

---For one line of Markdown, or a table's cell. As code it can neither link nor mention anyone.
---@param text string
---@return string
function markup.markdown(text)
  local plain = text:gsub("%c+", " "):gsub(BEYOND_ASCII, function(sequence)
    return code_of(sequence) == REPLACEMENT and "\239\191\189" or sequence
  end)
  local fence = "`"
  while plain:find(fence, 1, true) do
    fence = fence .. "`"
  end
  -- A backslash before a bar would cancel the one that keeps the bar in its cell.
  plain = plain:gsub("\\|", "\\ |"):gsub("|", "\\|")
  local space = (plain == "" or plain:find "^`" or plain:find "`$") and " " or ""
  return fence .. space .. plain .. space .. fence
end

---One word of a shell command.
---@param word string
---@return string
function markup.shell(word)
  if word:find "^[%w_./:@%%+,-]+$" then return word end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

return markup
