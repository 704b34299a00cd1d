-- Prints the man page, from the commands' own help: yomp run scripts/build/manual.lua

local catalogue = require "yomp.commands.catalogue"
local yomp = require "yomp"

local ESCAPES = { ["\\"] = "\\e", ["-"] = "\\-", ["'"] = "\\(aq", ['"'] = "\\(dq", ["`"] = "\\(ga" }

local OPENING = [[
.TH YOMP 1 "" "yomp %s"
.nh
.ad l
.SH NAME
yomp \- play, test and measure character movement
.SH SYNOPSIS
.B yomp
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B yomp \-\-version
.SH DESCRIPTION
yomp is a character-movement engine.
Characters, weapons and maps are Lua files, which are reloaded while it runs.
A name is looked up in your folder, then in the stock content, which is built in.
.SH OPTIONS
Every command takes these.
]]

local CLOSING = [[
.SH FILES
.TP
.I profiles/characters/NAME.lua, profiles/weapons/NAME.lua, profiles/rigs/NAME.lua
Profiles, in your folder.
.TP
.I profiles/input.lua
Keys, buttons and sticks.
.TP
.I maps/NAME.lua
A map. A bare OBJ or glTF file is one too.
.TP
.I scripts/scenarios/
The scenarios that
.B yomp test
runs.
.SH EXIT STATUS
0 when all is well, 1 after a failed check or a bad file, and 2 after wrong usage.
.SH SEE ALSO
Under the prefix that yomp is installed in,
.I share/doc/yomp/README.md
starts the manual, and
.I share/yomp
has copies of the stock content to read.
]]

---`\&` keeps a line that starts with a full stop from being a request.
---@param text string
---@return string
local function escaped(text) return "\\&" .. text:gsub("[\\'\"`-]", ESCAPES):gsub("\n%s*", " ") end

---@param options yomp.Option[]
local function write_options(options)
  for _, option in ipairs(options) do
    local value = option.value and (" \\fI%s\\fR"):format(escaped(option.value)) or ""
    io.write((".TP\n\\fB%s\\fR%s\n%s\n"):format(escaped("--" .. option.name), value, escaped(option.help)))
  end
end

io.write(OPENING:format(yomp.version))
write_options(catalogue.common_options)
io.write ".SH COMMANDS\n"
for _, name in ipairs(catalogue.names) do
  local command = catalogue.command_named(name)
  io.write((".SS yomp %s\n%s\n"):format(escaped(name .. " " .. command.usage), escaped(command.summary)))
  write_options(command.options)
  io.write((".PP\nExample:\n\\fB%s\\fR\n"):format(escaped(command.example)))
end
io.write(CLOSING)
