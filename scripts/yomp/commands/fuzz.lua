local content = require "yomp.search.content"
local core = require "yomp.core"
local counted = require("yomp.wording").counted
local files = require "yomp.files"
local fuzz = require "yomp.fuzz"
local json = require "yomp.json"
local lists = require "yomp.check.lists"
local writing = require "yomp.fuzz.writing"
local yomp = require "yomp"

local DEFAULT_SECONDS = 20
local PROGRESS_SECONDS = 2 -- between lines of progress

---@param report yomp.FuzzReport
---@return string
local function totals(report)
  local parts =
    { counted(report.runs, "run"), counted(report.ticks, "tick"), counted(#report.failures, "failure") }
  return table.concat(parts, ", ")
end

---Never over a file that says something else, which the user may have edited.
---@param failure yomp.FuzzFailure
---@param folder string
---@return string path
local function save(failure, folder)
  local case, text = failure.case, writing.scenario(failure)
  local words = { failure.invariant, case.map, case.character, case.weapon }
  local path, copy = content.file_for(folder, words, ".lua"), 1
  while core.path_kind(path) and core.read_text(path) ~= text do
    copy = copy + 1
    path = content.file_for(folder, words, ("_%d.lua"):format(copy))
  end
  local written, problem = core.write_file(path, text, true)
  return written and path or error(problem, 0)
end

---@param failure table
local function show(failure)
  print("FAIL  " .. writing.summary(failure))
  local count = counted(#failure.case.inputs, "input")
  print(("      shrunk from %d to %s; wrote %s"):format(failure.shrunk_from, count, failure.scenario))
  io.stdout:flush()
end

---Each failure is saved as it is found, so that stopping the command loses none.
---@param options table<string, any>
---@return fun(report: yomp.FuzzReport)
local function follower(options)
  local folder = options.out or files.join(yomp.dir, "scripts/scenarios/fuzz")
  local started, said = os.clock(), os.clock()
  return function(report)
    local failure = report.failures[#report.failures] --[[@as table?]]
    if failure and not failure.scenario then
      failure.scenario = save(failure, folder)
      if not options.json then show(failure) end
    end
    if os.clock() < said + PROGRESS_SECONDS then return end
    said = os.clock()
    local share =
      math.max(report.runs / (options.runs or math.huge), (said - started) / (options.seconds or math.huge))
    io.stderr:write(("%3.0f%%  %s\n"):format(100 * math.min(share, 1), totals(report)))
  end
end

---@param characters string[]
---@return string[] weapons Those that any of them can hold, and empty hands for one that can hold none.
local function default_weapons(characters)
  local own, weapons = content.names "weapons", {}
  for _, character in ipairs(characters) do
    local suited = content.weapons_for(character, own)
    for _, weapon in ipairs(suited[1] and suited or { "unarmed" }) do
      if not lists.has(weapons, weapon) then weapons[#weapons + 1] = weapon end
    end
  end
  return weapons
end

---@type yomp.Command
return {
  usage = "[MAP...]",
  summary = "Play random input against invariants, and write what breaks one as a short scenario.",
  example = "yomp fuzz gym --weapon rifle --seconds 60",
  options = {
    { name = "map", value = "NAME...", help = "the same as MAP (your own maps, or the stock ones)" },
    { name = "character", value = "NAME...", help = "who plays (your own characters, or the stock ones)" },
    { name = "weapon", value = "NAME...", help = "with what (your own weapons, or the stock ones)" },
    { name = "seconds", value = "TIME", help = "processor time to spend (20)" },
    { name = "runs", value = "COUNT", help = "so many runs instead, the same on any machine" },
    { name = "ticks", value = "COUNT", help = "in each run (20 seconds' worth)" },
    { name = "seed", value = "NUMBER", help = "another gives other runs (1)" },
    { name = "hz", value = "RATE", help = "ticks a second (60)" },
    { name = "out", value = "FOLDER", help = "where scenarios go (scripts/scenarios/fuzz)" },
    { name = "json", help = "report as JSON" },
  },
  run = function(arguments, options)
    local objection = content.read_numbers(options, fuzz.OPTIONS)
    if objection then return 2, objection end
    local possible, why_not = pcall(core.world, { map = {}, hz = options.hz })
    if not possible then return 2, tostring(why_not) end
    options.seconds = options.seconds or not options.runs and DEFAULT_SECONDS or nil
    for _, map in ipairs(options.map or {}) do
      arguments[#arguments + 1] = map
    end
    local plan = { maps = arguments[1] and arguments or content.names "maps", progress = follower(options) }
    plan.characters = options.character or content.names "characters"
    plan.weapons = options.weapon or default_weapons(plan.characters)
    for _, key in ipairs { "seconds", "runs", "ticks", "seed", "hz" } do
      plan[key] = options[key]
    end
    local sizes = {
      counted(#plan.maps, "map"),
      counted(#plan.characters, "character"),
      counted(#plan.weapons, "weapon"),
    }
    io.stderr:write(("fuzzing %s\n"):format(table.concat(sizes, ", ")))
    local report = fuzz.search(plan)
    print(options.json and json.encode(report) or totals(report))
    local failed = report.failures[1] or report.problems[1]
    return failed and 1 or 0, report.problems[1] and table.concat(report.problems, "\n")
  end,
}
