local changes = require "yomp.runner.changes"
local core = require "yomp.core"
local coverage = require "yomp.runner.coverage"
local files = require "yomp.files"
local reports = require "yomp.runner.reports"
local runner = require "yomp.runner"
local shared = require "yomp.runner.options"
local yomp = require "yomp"

---@param roots string[] Files and folders.
---@param plan yomp.Plan
---@param options table<string, any>
---@return integer status
---@return string? problem
local function run_once(roots, plan, options)
  local paths, problem = runner.find(roots)
  plan.paths = paths or {}
  local report = runner.run(plan, not options.json and reports.printer() or nil)
  local reached = plan.coverage and paths and coverage.summarise(report.reached, plan.dir) or nil
  if options.json then
    io.write(reports.json(report, reached))
  elseif paths then
    io.write(reached and coverage.as_text(reached) or "", reports.summary(report))
  end
  if options.junit then
    local written, objection = core.write_file(options.junit, reports.junit(report), true)
    if not written then return 1, objection end
  end
  if report.matched > 0 then return report.failed > 0 and 1 or 0 end
  local filtered = plan.filter and (" with '%s'"):format(plan.filter) or ""
  return 1, problem or ("no scenario was found%s"):format(filtered)
end

---Never returns.
---@param roots string[]
---@param plan yomp.Plan
---@param options table<string, any>
local function run_on_changes(roots, plan, options)
  local watched = { unpack(roots) }
  for _, folder in ipairs { "profiles", "maps", "models", "scripts" } do
    watched[#watched + 1] = files.join(plan.dir, folder)
  end
  while true do
    local before = changes.stamp(watched)
    local _, problem = run_once(roots, plan, options)
    io.stdout:flush()
    if problem then io.stderr:write("yomp: ", problem, "\n") end
    io.stderr:write "Watching for a change; Ctrl-C ends it.\n"
    changes.await(watched, before)
  end
end

---@type yomp.Command
return {
  usage = "[PATH...]",
  summary = "Run scenarios: those in scripts/scenarios, or in the given files and folders.",
  example = "yomp test --filter reload --watch",
  options = {
    shared.FILTER,
    shared.JOBS,
    shared.TIMEOUT,
    { name = "shard", value = "I/N", help = "only the Ith of N equal parts" },
    { name = "watch", help = "run again whenever a file is saved" },
    { name = "coverage", help = "list the states, transitions and phases that were never reached" },
    { name = "keep", value = "DIR", help = "save every scenario's recordings there" },
    { name = "junit", value = "FILE", help = "also report as JUnit's XML" },
    { name = "json", help = "report as JSON" },
  },
  run = function(arguments, options)
    local plan, problem = shared.plan(options, yomp.dir)
    if not plan then return 2, problem end
    plan.keep, plan.coverage = options.keep, options.coverage
    if plan.keep and (plan.keep == "" or (core.path_kind(plan.keep) or "folder") ~= "folder") then
      return 2, ("--keep needs a folder, which '%s' is not"):format(plan.keep)
    end
    local roots = arguments[1] and arguments or { files.join(yomp.dir, "scripts/scenarios") }
    local is_a_project = core.path_kind(files.join(roots[1], "profiles"))
    if is_a_project and not options.dir and not core.path_kind "profiles" then
      io.stderr:write(("yomp: to use the profiles in '%s', write --dir in front of it\n"):format(roots[1]))
    end
    if options.watch then run_on_changes(roots, plan, options) end
    return run_once(roots, plan, options)
  end,
}
