-- The commands that there are, for the help and the man page.

local catalogue = {}

catalogue.names = {
  "play",
  "serve",
  "test",
  "replay",
  "why",
  "run",
  "check",
  "new",
  "inspect",
  "import",
  "measure",
  "diff",
  "reach",
  "fuzz",
  "audit",
  "render",
  "bench",
}

---@class yomp.Option
---@field name string
---@field value? string What it takes; a flag takes nothing, and "FILE..." takes a list.
---@field help string

---@class yomp.Command
---@field usage string What follows its name.
---@field summary string
---@field example string
---@field options yomp.Option[]
---@field most? integer Arguments that it takes, if there is a limit.
---@field passes_on? boolean All that follows its first argument is not for it.
---@field run fun(arguments: string[], options: table<string, any>): integer, string? Status and problem.

---@type yomp.Option[]
catalogue.common_options = {
  { name = "dir", value = "DIR", help = "your folder of profiles and maps (the current one)" },
  { name = "help", help = "show this" },
}

---@param name string
---@return yomp.Command
function catalogue.command_named(name) return require("yomp.commands." .. name) end

return catalogue
