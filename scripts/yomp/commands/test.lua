local core = require "yomp.core"
local files = require "yomp.files"
local json = require "yomp.json"
local scenario = require "yomp.scenario"
local yomp = require "yomp"

---@param paths string[] Files and folders.
---@return string[]? found
---@return string? problem
local function scenario_files(paths)
  local found = {}
  for _, path in ipairs(paths) do
    local kind = core.path_kind(path)
    if not kind then return nil, ("there is no file or folder '%s'"):format(path) end
    for _, file in
      ipairs(
        kind == "folder" and files.under(path, function(name) return name:lower():find "%.lua$" end)
          or { path }
      )
    do
      found[#found + 1] = file
    end
  end
  return found
end

---A file that does not load counts as one failure.
---@param path string
---@param filter string
---@param report fun(outcome: yomp.Outcome)
local function run_file(path, filter, report)
  local chunk, problem = files.load_script(path)
  local loaded = false
  if chunk then
    loaded, problem = xpcall(chunk, scenario.locate)
  end
  local declared = scenario.take_declared()
  if not loaded then return report { name = "the file loads", status = "failed", message = problem } end
  for _, test in ipairs(declared) do
    if test.name:find(filter, 1, true) then report(scenario.run(test)) end
  end
end

---@param outcome yomp.Outcome
local function show(outcome)
  local marks = { passed = "ok  ", failed = "FAIL", skipped = "skip" }
  print(
    ("  %s  %s%s"):format(
      marks[outcome.status],
      outcome.name,
      outcome.status == "skipped" and ": " .. outcome.message or ""
    )
  )
  io.stdout:flush()
  if outcome.warning then io.stderr:write(outcome.warning, "\n") end
  if outcome.status == "failed" then io.stderr:write(outcome.message, "\n") end
end

---@type yomp.Command
return {
  usage = "[PATH...]",
  summary = "Run scenarios: those in scripts/scenarios, or in the given files and folders.",
  example = "yomp test --filter reload",
  options = {
    { name = "filter", value = "TEXT", help = "only scenarios whose names hold this" },
    { name = "json", help = "report as JSON" },
  },
  run = function(arguments, options)
    local paths, problem =
      scenario_files(arguments[1] and arguments or { files.join(yomp.dir, "scripts/scenarios") })
    if not paths then return 1, problem end
    -- Scenario files may leave out the `require`. With --json, what they print must not spoil the report.
    rawset(_G, "yomp", yomp)
    if options.json then
      io.output(io.stderr)
      rawset(_G, "print", function(...)
        for index = 1, select("#", ...) do
          io.write(index > 1 and "\t" or "", tostring((select(index, ...))))
        end
        io.write "\n"
      end)
    end
    local report = { passed = 0, failed = 0, skipped = 0, scenarios = {} }
    for _, path in ipairs(paths) do
      local first = #report.scenarios + 1
      run_file(path, options.filter or "", function(outcome)
        report[outcome.status] = report[outcome.status] + 1
        table.insert(
          report.scenarios,
          {
            file = path,
            name = outcome.name,
            status = outcome.status,
            message = outcome.message,
            warning = outcome.warning,
          }
        )
        if options.json then return end
        if #report.scenarios == first then print(path) end
        show(outcome)
      end)
    end
    local summary = ("%d passed, %d failed"):format(report.passed, report.failed)
    if report.skipped > 0 then summary = ("%s, %d skipped"):format(summary, report.skipped) end
    io.stdout:write(options.json and json.encode(report) or summary, "\n")
    if not report.scenarios[1] then return 1, "no scenario was found" end
    return report.failed > 0 and 1 or 0
  end,
}
