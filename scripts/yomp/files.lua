-- Paths, folders and scripts, for the commands.

local core = require "yomp.core"

local files = {}

local DEEPEST_FOLDER = 16

---@param folder string
---@param name string
---@return string
function files.join(folder, name)
  if folder == "." then return name end
  return (folder:gsub("/+$", "")) .. "/" .. name
end

---@param name string For a new profile.
---@return string?
function files.why_not_a_name(name)
  if name:find "^[%w_\128-\255][%w_%-\128-\255]*$" and #name <= 64 then return nil end
  return ("'%s' cannot be a name: use up to 64 letters, digits, _ and -"):format(name)
end

---Every file under a folder whose name `wanted` accepts, in order. Hidden ones are left out.
---@param folder string
---@param wanted fun(name: string): any
---@return string[]
function files.under(folder, wanted)
  local found = {}
  local function search(path, depth)
    local names = core.list_folder(path)
    table.sort(names)
    for _, name in ipairs(names) do
      local child = files.join(path, name)
      local kind = core.path_kind(child)
      if kind == "folder" and depth < DEEPEST_FOLDER then search(child, depth + 1) end
      if kind == "file" and wanted(name) then found[#found + 1] = child end
    end
  end
  search(folder, 1)
  return found
end

---Compiles a script, however its text was saved. Modules beside it can then be required.
---@param path string
---@return function? chunk
---@return string? problem
function files.load_script(path)
  local text, problem = core.read_text(path)
  if not text then return nil, problem end
  local beside = (path:match "^(.*)/" or ".") .. "/?.lua;"
  if not package.path:find(beside, 1, true) then package.path = beside .. package.path end
  local chunk, syntax_error = load(text, "@" .. path, "t")
  return chunk, syntax_error and path .. (syntax_error:match "^.-(:%d+: .*)" or (":1: " .. syntax_error))
end

return files
