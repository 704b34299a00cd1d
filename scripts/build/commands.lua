-- Writes docs/commands.md from the commands' own help, to standard output: yomp run commands.lua

local catalogue = require "yomp.commands.catalogue"

local INTRODUCTION = [[
# Commands

`make docs` writes this page from what `yomp COMMAND --help` prints. A value in brackets is the default.

The exit status is 0 when all is well, 1 for a failed check or a bad file, and 2 for wrong usage. A fault in
a file reads `path:line: what is wrong` on standard error. A misspelt name gets the nearest one that exists.
]]

---The page that explains each.
local PAGES = {
  play = "playground",
  test = "testing",
  replay = "recordings",
  why = "recordings",
  run = "scripts",
  check = "projects",
  new = "projects",
  inspect = "characters",
  import = "characters",
  measure = "feel",
  diff = "diff",
  reach = "reach",
  fuzz = "fuzz",
  audit = "audit",
  render = "pictures",
  serve = "multiplayer",
  bench = "performance",
}

---@param options yomp.Option[]
local function write_options(options)
  if not options[1] then return end
  print "\n| option | meaning |\n|---|---|"
  for _, option in ipairs(options) do
    local spelling = "--" .. option.name .. (option.value and " " .. option.value or "")
    print(("| `%s` | %s |"):format(spelling:gsub("|", "\\|"), (option.help:gsub("|", "\\|"))))
  end
end

io.write(INTRODUCTION)
print "\n| command | job | explained in |\n|---|---|---|"
for _, name in ipairs(catalogue.names) do
  local page = assert(PAGES[name], "name the page that explains " .. name) .. ".md"
  local summary = catalogue.command_named(name).summary
  print(("| [`%s`](#yomp-%s) | %s | [%s](%s) |"):format(name, name, summary, page, page))
end
print "\nEvery command takes these:"
write_options(catalogue.common_options)
for _, name in ipairs(catalogue.names) do
  local command = catalogue.command_named(name)
  print(("\n## yomp %s\n\n`yomp %s %s`\n\n%s"):format(name, name, command.usage, command.summary))
  write_options(command.options)
  print(("\n```sh\n%s\n```"):format(command.example))
end
