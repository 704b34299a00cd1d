-- A folder that lasts for one scenario, and the shell in it.

local core = require "yomp.core"
local yomp = require "yomp"

local scratch = {}

local Folder = {}
Folder.__index = Folder

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

function Folder:write(path, text) assert(core.write_file(self.path .. "/" .. path, text, true)) end

---Runs a script in which `yomp` is the command under test. Returns its status, output and errors.
function Folder:shell(script)
  local command = os.getenv "YOMP" or self.t:skip "YOMP does not name the command to test"
  local function kept(name) return self.root .. "/" .. name end
  local whole = "(yomp() { %s \"$@\"; }; set -e; cd %s\n%s\n) >%s 2>%s; echo $?"
  local pipe = assert(io.popen(whole:format(
    (command:find "^[^/]+/" and '"$OLDPWD"/' or "") .. quote(command),
    quote(self.path), script, quote(kept "output"), quote(kept "errors")
  )))
  local status = pipe:read "*n"
  pipe:close()
  return status, core.read_text(kept "output"), core.read_text(kept "errors")
end

---Declares a scenario whose function is also given a new folder, which has an awkward name.
function scratch.scenario(name, body)
  yomp.scenario(name, function(t)
    local root = os.tmpname()
    local folder = setmetatable({ t = t, root = root .. ".d", path = root .. ".d/a user's game" }, Folder)
    folder:write("notes.txt", "")
    local passed, problem = xpcall(body, require("yomp.scenario").locate, t, folder)
    os.execute(("rm -r %s %s"):format(quote(root), quote(folder.root)))
    if not passed then error(problem, 0) end
  end)
end

return scratch
