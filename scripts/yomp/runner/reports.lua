-- Results as text, JSON and JUnit's XML.

local json = require "yomp.json"
local markup = require "yomp.markup"

local xml = markup.xml

local reports = {}

local MARKS = { passed = "ok  ", failed = "FAIL", skipped = "skip" }

---@param result yomp.Result
---@return string?
local function watch_command(result)
  local path = result.recording
  return path and ("yomp replay %s --view"):format(markup.shell((path:gsub("^%-", "./-"))))
end

---@param result yomp.Result
---@return string
local function failure_of(result)
  local command = watch_command(result)
  return result.message:gsub("\n$", "") .. (command and "\nto watch it: " .. command or "")
end

---A function that prints each result as it comes. Failures go to standard error.
---@return fun(result: yomp.Result)
function reports.printer()
  local file
  return function(result)
    if result.file ~= file then io.write(result.file, "\n") end
    file = result.file
    if result.output then io.write(result.output, result.output:find "\n$" and "" or "\n") end
    local reason = result.status == "skipped" and ": " .. result.message or ""
    io.write("  ", MARKS[result.status], "  ", result.name, reason, "\n")
    io.stdout:flush()
    if result.warning then io.stderr:write(result.warning, "\n") end
    if result.status == "failed" then io.stderr:write(failure_of(result), "\n") end
  end
end

---@param report yomp.Results
---@return string
function reports.summary(report)
  local summary = ("%d passed, %d failed"):format(report.passed, report.failed)
  return summary .. (report.skipped > 0 and (", %d skipped\n"):format(report.skipped) or "\n")
end

---@param report yomp.Results
---@param coverage? yomp.Coverage
---@return string
function reports.json(report, coverage)
  local scenarios = {}
  for index, result in ipairs(report.scenarios) do
    scenarios[index] = {
      file = result.file,
      line = result.line,
      name = result.name,
      status = result.status,
      message = result.message,
      warning = result.warning,
      output = result.output,
      seconds = tonumber(("%.4f"):format(result.seconds)),
      recordings = result.recordings,
      watch = watch_command(result),
    }
  end
  local whole = { passed = report.passed, failed = report.failed, skipped = report.skipped }
  whole.scenarios, whole.coverage = scenarios, coverage
  return json.encode(whole) .. "\n"
end

---@param results yomp.Result[]
---@return string attributes
local function totals_of(results)
  local counts, seconds = { passed = 0, failed = 0, skipped = 0 }, 0
  for _, result in ipairs(results) do
    counts[result.status], seconds = counts[result.status] + 1, seconds + result.seconds
  end
  local attributes = 'tests="%d" failures="%d" errors="0" skipped="%d" time="%.3f"'
  return attributes:format(#results, counts.failed, counts.skipped, seconds)
end

---@param result yomp.Result
---@return string
local function test_case(result)
  local file, inside = xml(result.file), {}
  if result.status == "failed" then
    inside[1] = ('<failure message="%s">%s</failure>'):format(
      xml(result.message:match "[^\n]*"),
      xml(failure_of(result))
    )
  elseif result.status == "skipped" then
    inside[1] = ('<skipped message="%s"/>'):format(xml(result.message))
  end
  inside[#inside + 1] = result.output and ("<system-out>%s</system-out>"):format(xml(result.output))
  inside[#inside + 1] = result.warning and ("<system-err>%s</system-err>"):format(xml(result.warning))
  local element = '    <testcase name="%s" classname="%s" file="%s" line="%d" time="%.3f">%s</testcase>'
  return element:format(xml(result.name), file, file, result.line, result.seconds, table.concat(inside))
end

---A suite for each file.
---@param report yomp.Results
---@return string
function reports.junit(report)
  local all, suite = report.scenarios, {}
  local lines = { '<?xml version="1.0" encoding="UTF-8"?>', ("<testsuites %s>"):format(totals_of(all)) }
  for index, result in ipairs(all) do
    suite[#suite + 1] = result
    if index == #all or all[index + 1].file ~= result.file then
      lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(xml(result.file), totals_of(suite))
      for _, member in ipairs(suite) do
        lines[#lines + 1] = test_case(member)
      end
      lines[#lines + 1], suite = "  </testsuite>", {}
    end
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

return reports
