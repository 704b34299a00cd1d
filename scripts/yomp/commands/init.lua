-- Finds the command, reads its arguments, and turns what happens into an exit status.

local catalogue = require "yomp.commands.catalogue"
local core = require "yomp.core"
local yomp = require "yomp"

local NAMES, command_named = catalogue.names, catalogue.command_named

---@param command yomp.Command
---@return yomp.Option[]
local function options_of(command)
  local all = { unpack(command.options) }
  for _, option in ipairs(catalogue.common_options) do
    all[#all + 1] = option
  end
  return all
end

---@return string
local function overview()
  local lines = { "usage: yomp COMMAND [ARGUMENT...]", "" }
  for _, name in ipairs(NAMES) do
    lines[#lines + 1] = ("  %-9s %s"):format(name, command_named(name).summary)
  end
  return table.concat(lines, "\n") .. "\n\n'yomp COMMAND --help' says more.\n"
end

---@param name string
---@return string
local function help_for(name)
  local command = command_named(name)
  local lines = { ("usage: yomp %s %s"):format(name, command.usage), "", command.summary, "" }
  for _, option in ipairs(options_of(command)) do
    lines[#lines + 1] = ("  %-20s %s"):format(
      ("--%s %s"):format(option.name, option.value or ""),
      option.help
    )
  end
  return ("%s\n\nexample: %s\n"):format(table.concat(lines, "\n"), command.example)
end

---@param command yomp.Command
---@param words string[]
---@return string[]? arguments
---@return table<string, any>|string options Or what is wrong.
local function parse(command, words)
  local known, spellings = {}, {}
  for _, option in ipairs(options_of(command)) do
    known["--" .. option.name], spellings[#spellings + 1] = option, "--" .. option.name
  end
  known["-h"] = known["--help"]
  local arguments, options, literal = {}, {}, false
  while words[1] do
    local word = table.remove(words, 1)
    local spelling, value = word:match "^(%-%-[^=]+)=(.*)"
    local option = known[spelling or word]
    if literal or not word:find "^%-." then
      arguments[#arguments + 1] = word
      literal = literal or command.passes_on == true
    elseif word == "--" then
      literal = true
    elseif not option then
      return nil, ("unknown option '%s'%s"):format(spelling or word, core.hint(spelling or word, spellings))
    elseif option.value and option.value:find "%.%.%.$" then
      local list = options[option.name] or {}
      local before = #list
      list[before + 1], options[option.name] = value, list
      while words[1] and not words[1]:find "^%-." do
        list[#list + 1] = table.remove(words, 1)
      end
      if #list == before then return nil, ("%s needs a %s"):format(word, option.value:sub(1, -4)) end
    elseif option.value then
      options[option.name] = value or table.remove(words, 1)
      if not options[option.name] then return nil, ("%s needs a %s"):format(word, option.value) end
    elseif value then
      return nil, spelling .. " takes no value"
    else
      options[option.name] = true
    end
  end
  local extra = command.most and arguments[command.most + 1]
  if extra then return nil, ("unexpected argument '%s'"):format(extra) end
  return arguments, options
end

---@param name string
---@param words string[]
---@return integer status
---@return string? problem
local function run(name, words)
  local command = command_named(name)
  local arguments, options = parse(command, words)
  if type(options) == "string" or not arguments then
    return 2, options --[[@as string]]
  end
  if options.help then
    io.write(help_for(name))
    return 0
  end
  yomp.dir, options.program = options.dir or ".", words[0]
  if core.path_kind(yomp.dir) ~= "folder" then return 1, ("there is no folder '%s'"):format(yomp.dir) end
  local finished, status, problem = pcall(command.run, arguments, options)
  if finished then return status, problem end
  return 1, (tostring(status):gsub("^<stock>/scripts/[^:]*:%d+: ", ""))
end

---@param words string[] With the program's own name at 0.
---@return integer status
return function(words)
  local name = table.remove(words, 1)
  if name == "help" and words[1] then
    name, words = words[1], { "--help" }
  end
  if name == "--version" then
    print("yomp " .. core.version)
    return 0
  end
  if not name or name == "help" or name == "--help" or name == "-h" then
    (name and io.stdout or io.stderr):write(overview())
    return name and 0 or 2
  end
  local known = false
  for _, each in ipairs(NAMES) do
    known = known or each == name
  end
  if not known then
    local hint = core.hint(name, name:find "^%-" and { "--help", "--version" } or NAMES)
    io.stderr:write(("yomp: unknown command '%s'%s\n"):format(name, hint))
    return 2
  end
  local status, problem = run(name, words)
  io.stdout:flush()
  if problem then io.stderr:write(problem:find "^[^\n]-:%d+: " and "" or "yomp: ", problem, "\n") end
  if status == 2 and problem then
    io.stderr:write(("usage: yomp %s %s\n"):format(name, command_named(name).usage))
  end
  return status
end
