-- A copy of the process that loads one file, and runs the scenarios that the runner asks it for.

local core = require "yomp.core"
local coverage = require "yomp.runner.coverage"
local files = require "yomp.files"
local process = require "yomp.process"
local recordings = require "yomp.runner.recordings"
local scenario = require "yomp.scenario"
local yomp = require "yomp"

local worker = {}

---Wall time, for what sleeps or waits on another process, as a multiple of the limit on processor time.
local WALL_FACTOR = 6
---Seconds of it that a busy machine may need, however short that limit is.
local LEAST_WALL = 6

---@param seconds number The limit on processor time.
---@return number
local function wall_limit(seconds) return math.max(seconds * WALL_FACTOR, LEAST_WALL) end

local exit = os.exit

---@param clock yomp.Clock
---@param seconds number The limit on processor time.
---@return string
function worker.overtime_message(clock, seconds)
  local cause = clock == "wall" and ("waiting after %g s"):format(wall_limit(seconds))
    or ("running after %g s of processor time (is there an endless loop?)"):format(seconds)
  return ("it timed out: still %s; --timeout or t:timeout allows more"):format(cause)
end

---@class yomp.Worker
---@field channel yomp.Channel
---@field path string
---@field plan yomp.Plan
---@field abandon fun(failure: string) Reports what is running as failed, from wherever it has got to.
local Worker = {}
Worker.__index = Worker

---What `pcall` could catch would not stop every scenario, so the worker reports and ends.
---@param failure string
function Worker:give_up(failure)
  process.limit()
  self.abandon(scenario.locate(failure))
  exit(0, true)
end

---@param seconds number
function Worker:limit(seconds)
  self.channel:send { limit = seconds }
  local function on_overtime(clock) self:give_up(worker.overtime_message(clock, seconds)) end
  process.limit(seconds, wall_limit(seconds), on_overtime)
end

---Scenarios are known by name, as a file may declare them in another order each time.
---@return table<string, yomp.Scenario>?
function Worker:load()
  function self.abandon(failure) self.channel:send { broken = failure } end
  self:limit(self.plan.timeout)
  local chunk, problem = files.load_script(self.path)
  local loaded = false
  if chunk then
    loaded, problem = xpcall(chunk, scenario.locate)
  end
  process.limit()
  if not loaded then return self.abandon(tostring(problem)) end
  local by_key, listing, repeats = {}, {}, {}
  for index, test in ipairs(scenario.take_declared()) do
    repeats[test.name] = (repeats[test.name] or 0) + 1
    local key = test.name .. "\0" .. repeats[test.name]
    by_key[key], listing[index] = test, { key = key, name = test.name, path = test.path, line = test.line }
  end
  self.channel:send { listing = listing }
  return by_key
end

---@param test yomp.Scenario
---@param order yomp.Order
function Worker:run(test, order)
  local plan, stem = self.plan, recordings.stem(self.path, order.key)
  local report = { recordings = {}, hashes = {}, coverage = plan.coverage and {} or nil }
  local started, ended, failed = process.now(), false, false
  local host = {}
  local t = scenario.begin(test, host)

  function host.allow(seconds) self:limit(math.max(seconds, order.timeout)) end
  function host.reloading(world)
    if report.coverage then coverage.add(report.coverage, core.coverage(world)) end
  end
  function host.closing(world, number)
    host.reloading(world)
    -- One that is closed early may yet be the last that a failure has to show.
    if not plan.keep and (world ~= t.focus or ended and not failed) then return end
    local path = recordings.path(plan.keep or recordings.make_failures(plan.dir), stem, number)
    local called, saved, problem = pcall(world.save_recording, world, path)
    if not (called and saved) then
      report.unsaved = world == t.focus and tostring(problem or saved) or report.unsaved
      return
    end
    table.insert(report.recordings, path)
    table.insert(report.hashes, world:hash())
    report.recording = world == t.focus and path or report.recording
  end

  local function conclude(failure, last)
    ended, failed = true, failure ~= nil and not t.skipped
    self:limit(order.timeout)
    report.outcome = scenario.finish(test, t, failure)
    process.limit()
    failed = report.outcome.status == "failed"
    if not failed then report.recording, report.unsaved = nil, nil end
    for _, path in ipairs(plan.keep and {} or report.recordings) do
      if path ~= report.recording then os.remove(path) end
    end
    for number = 1, (failed or plan.keep) and 0 or #t.worlds do
      os.remove(recordings.path(recordings.failures(plan.dir), stem, number))
    end
    report.recordings = plan.keep and report.recordings or { report.recording }
    report.seconds, report.last = process.now() - started, last
    self.channel:send(report)
  end
  function self.abandon(failure) conclude(failure, true) end
  -- Its numbers must not depend on which scenarios shared its worker.
  math.randomseed(1)
  self:limit(order.timeout)
  conclude(scenario.play(test, t))
end

local function refuse_missing() error("its name was not declared when the file was loaded again", 0) end

---@class yomp.Order
---@field key string
---@field timeout number

---Never returns. It ends by closing Lua, so that a checker of leaks has its say.
---@param channel yomp.Channel
---@param path string
---@param plan yomp.Plan
---@param interpreted? boolean Without the JIT compiler, whose code cannot be stopped to say where it is.
function worker.serve(channel, path, plan, interpreted)
  local self = setmetatable({ channel = channel, path = path, plan = plan }, Worker)
  if interpreted then
    jit.off()
    jit.flush()
  end
  -- Scenario files may leave out the `require`.
  rawset(_G, "yomp", yomp)
  yomp.dir = plan.dir
  rawset(os, "exit", function(status) self:give_up(("it called os.exit(%s)"):format(status or "")) end)
  local served, problem = pcall(function()
    if plan.within then process.enter(plan.within) end
    local by_key = self:load()
    local order = by_key and channel:receive()
    while by_key and order and order.key do
      local missing = { name = "", case = {}, path = path, line = 1, body = refuse_missing }
      self:run(by_key[order.key] or missing, order)
      order = channel:receive()
    end
  end)
  if not served then io.stderr:write(tostring(problem), "\n") end
  exit(served and 0 or 1, true)
end

return worker
