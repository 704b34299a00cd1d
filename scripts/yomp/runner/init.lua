-- Runs scenarios in workers, so that whatever one of them does, it fails alone. Results come in the order of
-- the files, however many run at once.

local Channel = require "yomp.runner.channel"
local core = require "yomp.core"
local coverage = require "yomp.runner.coverage"
local files = require "yomp.files"
local process = require "yomp.process"
local worker = require "yomp.runner.worker"

local runner = {}

runner.TIMEOUT = 10
runner.MOST_JOBS = 256

---Bytes kept of what one scenario prints.
local MOST_PRINTED = 2 ^ 16
---Seconds between looks for a worker that has ended while something that it started holds its pipe.
local LOOK_INTERVAL = 0.1
---The share of the limit for running an endless loop again, to find its line and save its recording.
local RETRACE_SHARE = 0.25

---@class yomp.Plan
---@field paths string[] Files of scenarios.
---@field dir string
---@field within? string The folder that workers run in, which the other paths are from.
---@field jobs integer
---@field timeout number
---@field filter? string
---@field shard? { number: integer, count: integer }
---@field keep? string
---@field coverage? boolean

---@class yomp.Result: yomp.Outcome
---@field file string
---@field line integer
---@field seconds number
---@field output? string
---@field recording? string Of the world in which it failed.
---@field recordings string[]
---@field key? string For a caller that pairs the results of two runs.
---@field hashes string[] Of the last state of each of those.

---@class yomp.Results
---@field passed integer
---@field failed integer
---@field skipped integer
---@field matched integer Scenarios in all the shards.
---@field scenarios yomp.Result[]
---@field reached table<string, yomp.Covered>

---@class yomp.Entry
---@field key string
---@field name string
---@field path string
---@field line integer
---@field result? yomp.Result
---@field overtime? string Its failure, while it is run again.

---@class yomp.Batch One file.
---@field path string
---@field listing? yomp.Entry[] Once it has loaded.
---@field entries? yomp.Entry[] Those to run, once every file before it has loaded too.
---@field waiting yomp.Entry[]
---@field workers integer

---@class yomp.Job One worker.
---@field id integer
---@field channel yomp.Channel
---@field batch yomp.Batch
---@field state "loading"|"idle"|"running"|"ending"
---@field entry? yomp.Entry
---@field printed string
---@field limit number
---@field interpreted boolean

---@class yomp.Run
---@field plan yomp.Plan
---@field report yomp.Results
---@field batches yomp.Batch[]
---@field jobs yomp.Job[]
local Run = {}
Run.__index = Run

---@param job yomp.Job
---@param entry yomp.Entry
---@param outcome table
---@param details? table
local function settle(job, entry, outcome, details)
  details = details or {}
  local message = outcome.message
  if outcome.status == "failed" and not message:find "^[^\n]-:%d+: " then
    message = ("%s:%d: %s"):format(entry.path, entry.line, message)
  end
  entry.result = {
    file = job.batch.path,
    line = entry.path == job.batch.path and entry.line or 1,
    name = entry.name,
    status = outcome.status,
    message = message,
    warning = outcome.warning or details.unsaved and "no recording was saved: " .. details.unsaved,
    output = job.printed ~= "" and job.printed or nil,
    seconds = details.seconds or 0,
    recording = details.recording,
    recordings = details.recordings or {},
    hashes = details.hashes or {},
  }
  job.printed, job.entry = "", nil
end

---A fault of the file itself counts as one failure.
---@param job yomp.Job
---@param name string
---@param message string
local function blame_file(job, name, message)
  local batch = job.batch
  local entry = { key = name, name = name, path = batch.path, line = 1 }
  settle(job, entry, { status = "failed", message = message })
  if batch.listing then
    table.insert(assert(batch.entries or batch.listing), entry)
  else
    batch.listing = { entry }
  end
end

---@param job yomp.Job
---@param message string
local function refuse_load(job, message)
  local batch = job.batch
  job.state = "ending"
  if not batch.listing then return blame_file(job, "the file loads", message) end
  -- It loaded once and not again. Without this, workers would be started for it for ever.
  local entry = table.remove(batch.waiting, 1)
  if entry then settle(job, entry, { status = "failed", message = entry.overtime or message }) end
end

---Deals each file's scenarios round the shards in order of name, going on from where the last file stopped.
function Run:choose()
  local plan, report = self.plan, self.report
  for _, batch in ipairs(self.batches) do
    if not batch.listing then return end
    if not batch.entries then
      local matching, mine = {}, {}
      for _, entry in ipairs(batch.listing) do
        if entry.result or entry.name:find(plan.filter or "", 1, true) then table.insert(matching, entry) end
      end
      table.sort(matching, function(a, b) return a.key < b.key end)
      for _, entry in ipairs(matching) do
        mine[entry] = not plan.shard or report.matched % plan.shard.count == plan.shard.number - 1
        report.matched = report.matched + 1
      end
      batch.entries = {}
      for _, entry in ipairs(batch.listing) do
        if mine[entry] then table.insert(batch.entries, entry) end
        if mine[entry] and not entry.result then table.insert(batch.waiting, entry) end
      end
    end
  end
end

---@param batch yomp.Batch
function Run:start(batch)
  local interpreted = batch.waiting[1] ~= nil and batch.waiting[1].overtime ~= nil
  local id, reads, writes = process.fork()
  local channel = Channel.open(reads, writes)
  if id == 0 then
    for _, other in ipairs(self.jobs) do
      other.channel:close()
    end
    worker.serve(channel, batch.path, self.plan, interpreted)
  end
  batch.workers = batch.workers + 1
  local job = { id = id, channel = channel, batch = batch, state = "loading", printed = "" }
  job.limit, job.interpreted = self.plan.timeout, interpreted
  table.insert(self.jobs, job)
end

---The first file that needs a worker, or else the one that would gain most from another.
---@return yomp.Batch?
function Run:neediest()
  local best, most = nil, 0
  for _, batch in ipairs(self.batches) do
    if batch.workers == 0 and (not batch.listing or batch.waiting[1]) then return batch end
    local unclaimed = #batch.waiting
    for _, job in ipairs(self.jobs) do
      if job.batch == batch and job.state == "loading" then unclaimed = unclaimed - 1 end
    end
    if unclaimed > most then
      best, most = batch, unclaimed
    end
  end
  return best
end

---@param job yomp.Job
function Run:give_order(job)
  local waiting = job.batch.waiting
  if not waiting[1] or (waiting[1].overtime ~= nil) ~= job.interpreted then
    job.state = "ending"
    return job.channel:send {}
  end
  local entry = table.remove(waiting, 1)
  job.state, job.entry = "running", entry
  job.channel:send { key = entry.key, timeout = self.plan.timeout * (entry.overtime and RETRACE_SHARE or 1) }
end

---@param job yomp.Job
---@param message table
function Run:hear(job, message)
  local entry = job.entry
  if message.limit then
    job.limit = message.limit
  elseif message.broken then
    refuse_load(job, message.broken)
  elseif message.listing then
    job.batch.listing, job.state = job.batch.listing or message.listing, "idle"
  elseif entry then
    local outcome = message.outcome
    if entry.overtime then
      local place = message.last and outcome.message:match "^[^\n]-:%d+: "
      outcome = { status = "failed", message = (place or "") .. entry.overtime }
    end
    coverage.add(self.report.reached, message.coverage or {})
    settle(job, entry, outcome, message)
    job.state = message.last and "ending" or "idle"
  end
end

---@param job yomp.Job
---@param printed string
local function note_printed(job, printed)
  if #job.printed > MOST_PRINTED then return end
  job.printed = job.printed .. printed
  if #job.printed > MOST_PRINTED then job.printed = job.printed:sub(1, MOST_PRINTED) .. "\n[cut short]\n" end
end

---@param job yomp.Job
---@return boolean open
function Run:listen(job)
  local open = job.channel:fill()
  repeat
    local printed, message = job.channel:take()
    note_printed(job, printed)
    if message then self:hear(job, message) end
  until not message
  return open
end

---@param job yomp.Job
---@param ending yomp.Ending
local function bury(job, ending)
  note_printed(job, job.channel:close())
  local batch, entry = job.batch, job.entry
  batch.workers = batch.workers - 1
  local cause = ending.overtime and worker.overtime_message(ending.overtime, job.limit)
    or ending.signal and ("its process was ended by a signal: %s"):format(ending.signal)
    or ("its process ended with status %d"):format(ending.status)
  if job.state == "loading" then
    refuse_load(job, cause)
  elseif entry and ending.overtime == "processor" and not entry.overtime then
    entry.overtime = cause
    table.insert(batch.waiting, 1, entry)
  elseif entry then
    settle(job, entry, { status = "failed", message = entry.overtime or cause })
  elseif ending.status ~= 0 then
    blame_file(job, "the file ends cleanly", cause)
  end
end

---Waits for any worker to say something, or to end.
function Run:attend()
  local pipes, alive = {}, {}
  for index, job in ipairs(self.jobs) do
    pipes[index] = job.channel.reads
  end
  local ready = process.readable(pipes, LOOK_INTERVAL)
  for _, job in ipairs(self.jobs) do
    local pipe = job.channel.reads
    local ending = process.ending(job.id, ready[pipe] and not self:listen(job))
    local open = ending ~= nil
    while open and #job.printed <= MOST_PRINTED and process.readable({ pipe }, 0)[pipe] do
      open = self:listen(job)
    end
    if ending then bury(job, ending) end
    if not ending then table.insert(alive, job) end
  end
  self.jobs = alive
end

---Loading the stock rig is most of a worker's start, so it is done once, before any is copied.
---@param dir string
local function warm_up(dir)
  local world = core.world { map = {}, dir = dir }
  -- A faulty profile is for the scenarios to report.
  pcall(world.spawn, world, {})
  world:close()
end

---Every file of Lua among some files and folders, once each.
---@param paths string[]
---@return string[]? found
---@return string? problem
function runner.find(paths)
  local found, seen = {}, {}
  local function is_lua(name) return name:lower():find "%.lua$" end
  for _, path in ipairs(paths) do
    local kind = core.path_kind(path)
    if not kind then return nil, ("no scenario was found: there is no file or folder '%s'"):format(path) end
    for _, file in ipairs(kind == "folder" and files.under(path, is_lua) or { path }) do
      found[#found + 1], seen[file] = not seen[file] and file or nil, true
    end
  end
  return found
end

---@param plan yomp.Plan
---@param on_result? fun(result: yomp.Result)
---@return yomp.Results
function runner.run(plan, on_result)
  local report = { passed = 0, failed = 0, skipped = 0, matched = 0, scenarios = {}, reached = {} }
  local run = setmetatable({ plan = plan, report = report, batches = {}, jobs = {} }, Run)
  for index, path in ipairs(plan.paths) do
    run.batches[index] = { path = path, waiting = {}, workers = 0 }
  end
  if plan.paths[2] or plan.jobs > 1 then warm_up(plan.within or plan.dir) end
  local file, place = 1, 1
  while run.batches[file] do
    run:choose()
    for _, job in ipairs(run.jobs) do
      if job.state == "idle" and job.batch.entries then run:give_order(job) end
    end
    while #run.jobs < plan.jobs and run:neediest() do
      run:start(run:neediest() --[[@as yomp.Batch]])
    end
    local batch = run.batches[file]
    local entry = batch.entries and batch.entries[place]
    local result = entry and entry.result
    if result then
      report[result.status], place = report[result.status] + 1, place + 1
      table.insert(report.scenarios, result)
      if on_result then on_result(result) end
    elseif batch.entries and not entry and batch.workers == 0 then
      file, place = file + 1, 1
    else
      run:attend()
    end
  end
  return report
end

return runner
