-- A scratch folder of content, for the tests beside this file. It declares no scenario.
local yomp = require "yomp"

local Folder = {}
Folder.__index = Folder

local function quoted(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

function Folder:path(name) return self.dir .. "/" .. name end

-- In place, as the simplest editors save.
function Folder:write(name, text)
  local file = assert(io.open(self:path(name), "wb"))
  assert(file:write(text))
  assert(file:close())
end

function Folder:read(name)
  local file = io.open(self:path(name), "rb")
  if not file then return nil end
  local text = file:read "a"
  file:close()
  return text
end

function Folder:weapon(name, text) self:write("profiles/weapons/" .. name .. ".lua", text) end

function Folder:shell(command) return os.execute(("cd %s && %s"):format(quoted(self.dir), command)) end

-- Runs the command under test there, and gives its exit status, output and errors.
function Folder:yomp(t, arguments)
  local binary = os.getenv "YOMP" or t:skip "YOMP does not name the command to test"
  self:shell(("%s %s >.out 2>.err; echo $? >.status"):format(quoted(binary), arguments))
  return tonumber(self:read ".status"), self:read ".out", self:read ".err"
end

-- Declares a scenario that is given a fresh folder, with a space and an accent in its path.
return function(name, body)
  yomp.scenario(name, function(t)
    local base = os.tmpname()
    local folder = setmetatable({ dir = base .. " é" }, Folder)
    os.execute(("mkdir %s"):format(quoted(folder.dir)))
    folder:shell "mkdir -p profiles/weapons profiles/characters maps scripts/scenarios"
    local passed, problem = xpcall(body, require("yomp.scenario").locate, t, folder)
    os.execute(("rm -rf %s %s"):format(quoted(base), quoted(folder.dir)))
    if not passed then error(problem, 0) end
  end)
end
