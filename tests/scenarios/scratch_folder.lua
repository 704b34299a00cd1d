-- A folder that lasts for one scenario, and the shell in it.

local core = require "yomp.core"
local quote = require("yomp.markup").shell
local yomp = require "yomp"

local scratch = {}

local Folder = {}
Folder.__index = Folder

function Folder:path(name) return self.dir .. "/" .. name end

---Over an existing file it writes in place, as the simplest editors save.
function Folder:write(name, text)
  if not core.path_kind(self:path(name)) then assert(core.write_file(self:path(name), "")) end
  local file = assert(io.open(self:path(name), "wb"))
  assert(file:write(text))
  assert(file:close())
end

function Folder:weapon(name, text) self:write("profiles/weapons/" .. name .. ".lua", text) end

function Folder:read(name) return (core.read_text(self:path(name))) end

---Runs a script in which `yomp` is the command under test. Returns its status, output and errors.
function Folder:shell(script)
  local command = os.getenv "YOMP" or self.t:skip "YOMP does not name the command to test"
  local function kept(name) return self.root .. "/" .. name end
  local whole = "(yomp() { %s \"$@\"; }; set -e; cd %s\n%s\n) >%s 2>%s; echo $?"
  local pipe = assert(io.popen(whole:format(
    (command:find "^[^/]+/" and '"$OLDPWD"/' or "") .. quote(command),
    quote(self.dir), script, quote(kept "output"), quote(kept "errors")
  )))
  local status = pipe:read "*n"
  pipe:close()
  return status, core.read_text(kept "output"), core.read_text(kept "errors")
end

function Folder:yomp(arguments) return self:shell("yomp " .. arguments) end

---Each case is the arguments after `command`, the status that they must end with, and a part of the errors.
function Folder:refuses(cases, command)
  for _, case in ipairs(cases) do
    local status, _, errors = self:yomp((command or "") .. " " .. case[1])
    self.t:equal(status, case[2], case[1] .. "\n" .. errors)
    self.t:contains(errors, case[3])
  end
end

---As `yomp.scenario`, but the function is given a new folder, with an awkward name, before its case.
function scratch.scenario(name, cases, body)
  local function in_a_folder(t, case)
    local root = os.tmpname()
    local folder = setmetatable({ t = t, root = root .. ".d", dir = root .. ".d/a user's café" }, Folder)
    folder:write("notes.txt", "")
    t:defer(function() os.execute(("rm -rf %s %s"):format(quote(root), quote(folder.root))) end)
    local run = body or cases
    run(t, folder, case)
  end
  yomp.scenario(name, body and cases or in_a_folder, body and in_a_folder)
end

return scratch
