local core = require "yomp.core"
local counted = require("yomp.wording").counted
local graph = require "yomp.check.graph"
local json = require "yomp.json"
local loading = require "yomp.check.loading"
local profiles = require "yomp.check.profiles"
local targets = require "yomp.check.targets"
local yomp = require "yomp"

local HAVE_RULES = { character = true, weapon = true }

---@param problem yomp.Problem
---@return string
local function line_of(problem) return ("%s:%d: %s"):format(problem.path, problem.line, problem.message) end

---@param paths string[]
---@return yomp.Target[]
local function targets_in(paths)
  if not paths[1] then
    local own = targets.of_project(yomp.dir)
    for _, path in ipairs(targets.strays(yomp.dir)) do
      local folder = path:match "profiles/([^/]+)/[^/]+$" or ""
      local hint = core.hint(folder, targets.PROFILE_FOLDERS)
      local message = ("%s is not checked: yomp does not look in that folder%s"):format(path, hint)
      if core.nearest(folder, targets.PROFILE_FOLDERS) then error(message, 0) end
      io.stderr:write("yomp: ", message, "\n")
    end
    local project = not own[1] and targets.enclosing_project(yomp.dir)
    if project then
      error(("this is inside a project's content: run it in '%s', or name the files"):format(project), 0)
    end
    return own[1] and own or targets.of_stock(yomp.dir)
  end
  local found, seen = {}, {}
  for _, path in ipairs(paths) do
    local kind = core.path_kind(path)
    if not kind then error(("there is no file or folder '%s'"):format(path), 0) end
    if kind ~= "folder" and not targets.can_be_named(path) then
      error(("%s:1: only .lua, .obj, .glb and .gltf files can be checked"):format(path), 0)
    end
    local within = kind == "folder" and targets.of_folder(path) or { targets.of_file(path) }
    if not within[1] then error(("there is no profile or map in '%s'"):format(path), 0) end
    for _, target in ipairs(within) do
      if not seen[target.path] then found[#found + 1] = target end
      seen[target.path] = true
    end
  end
  return found
end

---@param target yomp.Target
---@return table file Its entry in the report.
---@return yomp.Problem[]
local function examine(target)
  local file, problems
  if not HAVE_RULES[target.kind] then
    local counts, problem = loading[target.kind](target)
    file, problems = counts or {}, { problem }
  else
    file, problems = {}, profiles.problems(target)
  end
  file.path, file.kind, file.ok = target.path, target.kind, problems[1] == nil
  return file, problems
end

---@param file table
local function show(file)
  local counts = file.triangles
    and (": %s, %d degenerate dropped"):format(counted(file.triangles, "triangle"), file.dropped_triangles)
    or file.bones and (": %s, %s"):format(counted(file.bones, "bone"), counted(file.clips, "clip"))
  print(("  %s  %s%s"):format(file.ok and "ok  " or "FAIL", file.path, counts or ""))
  for _, warning in ipairs(file.warnings or {}) do
    print("        " .. warning)
  end
  io.stdout:flush()
end

---@param paths string[]
---@param as_json? boolean
---@return integer status
local function check(paths, as_json)
  local report, told = { files = {}, problems = {} }, {}
  for _, target in ipairs(targets_in(paths)) do
    local file, problems = examine(target)
    table.insert(report.files, file)
    if not as_json then show(file) end
    -- A fault in a parent is met again in each of its children.
    for _, problem in ipairs(problems) do
      local line = line_of(problem)
      if not told[line] then
        told[line] = true
        table.insert(report.problems, problem)
        io.stderr:write(line, "\n")
      end
    end
  end
  report.ok = report.problems[1] == nil
  local summary = ("%s, %s"):format(counted(#report.files, "file"), counted(#report.problems, "problem"))
  print(as_json and json.encode(report) or summary)
  return report.ok and 0 or 1
end

---@param paths string[]
---@param options table<string, any>
---@return integer status
---@return string? problem
local function draw(paths, options)
  local write = graph.formats[options.json and "json" or options.format or "dot"]
  if not write then
    local hint = core.hint(options.format, { "dot", "mermaid" })
    return 2, ("unknown format '%s'%s"):format(options.format, hint)
  end
  local rules, problem
  if paths[1] then
    local given = targets_in(paths)
    local target = given[1]
    if given[2] or not HAVE_RULES[target.kind] then return 2, "--graph takes one character or weapon" end
    if options[target.kind] then return 2, ("--%s and the file both name one"):format(target.kind) end
    rules, problem = profiles.rules(target, options.character or options.weapon)
  else
    rules = yomp.world({ map = {} }):spawn({ character = options.character, weapon = options.weapon }):rules()
  end
  if not rules then return 1, line_of(problem --[[@as yomp.Problem]]) end
  print(write(graph.of(rules)))
  return 0
end

---@type yomp.Command
return {
  usage = "[PATH...]",
  summary = "Find mistakes in profiles, maps and models, without running them.",
  example = "yomp check --graph --weapon rifle > rifle.dot",
  options = {
    { name = "json", help = "report as JSON" },
    { name = "graph", help = "write the state graph of a character and a weapon instead" },
    { name = "format", value = "NAME", help = "of the graph: dot, or mermaid (dot)" },
    { name = "character", value = "NAME", help = "for the graph (survivor)" },
    { name = "weapon", value = "NAME", help = "for the graph (unarmed)" },
  },
  run = function(arguments, options)
    if options.graph then return draw(arguments, options) end
    for _, name in ipairs { "format", "character", "weapon" } do
      if options[name] then return 2, ("--%s needs --graph"):format(name) end
    end
    return check(arguments, options.json)
  end,
}
