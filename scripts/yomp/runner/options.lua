-- The options of every command that runs scenarios.

local runner = require "yomp.runner"

local options = {}

local LONGEST_TIMEOUT = 86400

---@type yomp.Option
options.JOBS = { name = "jobs", value = "N", help = "scenarios to run at once (1)" }
---@type yomp.Option
options.FILTER = { name = "filter", value = "TEXT", help = "only scenarios whose names hold this" }
---@type yomp.Option
options.TIMEOUT = {
  name = "timeout",
  value = "SECONDS",
  help = ("of processor time for each scenario (%d)"):format(runner.TIMEOUT),
}

---@param given table<string, any>
---@param dir string
---@return yomp.Plan? plan With no paths yet.
---@return string? problem
function options.plan(given, dir)
  local jobs, timeout = tonumber(given.jobs or 1), tonumber(given.timeout or runner.TIMEOUT)
  if not (jobs and jobs >= 1 and jobs <= runner.MOST_JOBS and jobs % 1 == 0) then
    return nil, ("--jobs must be a whole number from 1 to %d, not '%s'"):format(runner.MOST_JOBS, given.jobs)
  end
  if not (timeout and timeout >= 0.01 and timeout <= LONGEST_TIMEOUT) then
    return nil, ("--timeout must be from 0.01 to %d seconds, not '%s'"):format(LONGEST_TIMEOUT, given.timeout)
  end
  local plan = { paths = {}, dir = dir, jobs = jobs, timeout = timeout, filter = given.filter }
  if not given.shard then return plan end
  local number, count = given.shard:match "^(%d+)/(%d+)$"
  plan.shard = { number = tonumber(number) or 0, count = tonumber(count) or 0 }
  if plan.shard.number >= 1 and plan.shard.number <= plan.shard.count then return plan end
  return nil, ("--shard must be I/N, with I from 1 to N, not '%s'"):format(given.shard)
end

return options
