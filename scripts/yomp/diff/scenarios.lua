-- The scenarios that end differently on two sides, and the tick at which they part.

local Trail = require "yomp.diff.trail"
local core = require "yomp.core"
local data = require "yomp.diff.data"
local files = require "yomp.files"
local runner = require "yomp.runner"
local sides = require "yomp.diff.sides"
local yomp = require "yomp"

local scenarios = {}

local FOLDER = "scripts/scenarios"

---@class yomp.Parting
---@field world integer Which of the scenario's.
---@field tick integer
---@field character? integer
---@field field string
---@field old boolean|number|string
---@field new boolean|number|string

---@class yomp.ScenarioChange
---@field file string
---@field line integer
---@field name string
---@field old? string Its status, if that side has it.
---@field new? string
---@field message? string Of its failure on the new side.
---@field from? yomp.Parting
---@field trails? { old: yomp.Trail, new: yomp.Trail }

---@param side yomp.Side
---@return string[]? paths From its folder.
local function files_of(side)
  local paths, start = runner.find { files.join(side.dir, FOLDER) }, #files.join(side.dir, "") + 1
  for index, path in ipairs(paths or {}) do
    paths[index] = path:sub(start)
  end
  return paths
end

---Each side runs in its own folder, by the same paths: a profile that is loaded by path is known by it.
---@param side yomp.Side
---@param lender? yomp.Side Whose scenarios to run, where only one side has any.
---@param plan yomp.Plan
---@param keep string
---@return yomp.Result[] results
---@return table<string, yomp.Result> by_key
local function run(side, lender, plan, keep)
  local owner = { label = "", dir = lender and core.real_path(lender.dir) or "." }
  plan.paths, plan.within, plan.dir, plan.keep = {}, side.dir, ".", keep
  for index, path in ipairs(files_of(lender or side) or {}) do
    plan.paths[index] = files.join(owner.dir, path)
  end
  local results, by_key = runner.run(plan).scenarios, {}
  for _, result in ipairs(results) do
    result.file = sides.relative(owner, result.file)
    result.message = result.message and sides.relative(owner, result.message)
    local key = result.file .. "\0" .. result.name
    while by_key[key] do
      key = key .. "\0"
    end
    by_key[key], result.key = result, key
  end
  return results, by_key
end

---@param old yomp.Replay
---@param new yomp.Replay
---@return { character?: integer, field: string, old: any, new: any }?
local function first_difference(old, new)
  if old.world:hash() == new.world:hash() then return nil end
  if old.world.hz ~= new.world.hz then return { field = "hz", old = old.world.hz, new = new.world.hz } end
  local compared, found = pcall(new.world.differences, new.world, old.world:snapshot())
  if not compared then return { field = "profiles", old = "others", new = "these" } end
  local first = found[1]
  return first and { character = first.character, field = first.field, old = first.there, new = first.here }
end

---@param old yomp.Replay
---@param new yomp.Replay
---@return table? parting Nil if they end alike.
local function part(old, new)
  old:seek(old.last_tick)
  new:seek(new.last_tick)
  if not first_difference(old, new) then return nil end
  old:seek(old.first_tick)
  new:seek(new.first_tick)
  local found = first_difference(old, new)
  while not found do
    if old:step() + new:step() < 2 then
      found = { field = "last tick", old = old.last_tick, new = new.last_tick }
    end
    found = found or first_difference(old, new)
  end
  found.tick = math.max(old.tick, new.tick)
  return found
end

---The worlds that have no twin on the other side. A loop over `pairs` may make them in any order.
---@param result yomp.Result
---@param other yomp.Result
---@return integer[] numbers
local function unmatched(result, other)
  local twins, numbers = {}, {}
  for _, hash in ipairs(other.hashes) do
    twins[hash] = (twins[hash] or 0) + 1
  end
  for number, hash in ipairs(result.hashes) do
    twins[hash] = (twins[hash] or 0) - 1
    if twins[hash] < 0 then numbers[#numbers + 1] = number end
  end
  return numbers
end

---Fills in where the first of its worlds to end differently parted.
---@param change yomp.ScenarioChange
---@param results { old: yomp.Result, new: yomp.Result }
---@param both { old: yomp.Side, new: yomp.Side }
---@param with_trails boolean
local function follow(change, results, both, with_trails)
  local old_numbers = unmatched(results.old, results.new)
  for index, number in ipairs(unmatched(results.new, results.old)) do
    local old_path, path = results.old.recordings[old_numbers[index]], results.new.recordings[number]
    if old_path then
      local old = yomp.replay(old_path, { dir = both.old.dir })
      local new = yomp.replay(path, { dir = both.new.dir })
      local from = part(old, new)
      if from then
        change.from, from.world = from, number
      end
      if from and with_trails then
        local id = from.character
        change.trails = { old = Trail.of_replay(old, id), new = Trail.of_replay(new, id) }
      end
      old:close()
      new:close()
      if from then return end
    end
  end
end

---@param result yomp.Result
---@return yomp.ScenarioChange
local function change_for(result) return { file = result.file, line = result.line, name = result.name } end

---Those whose status changed come first.
---@param old yomp.Side
---@param new yomp.Side
---@param options yomp.DiffOptions
---@param note_problem fun(problem: any)
---@return yomp.ScenarioChange[] changes
---@return integer compared
function scenarios.compare(old, new, options, note_problem)
  local lender = not files_of(old) and new or not files_of(new) and old or nil
  local before, old_by_key = run(old, lender, options.plan, options.scratch .. "/old recordings")
  local after, new_by_key = run(new, lender, options.plan, options.scratch .. "/new recordings")
  local changes, quieter = {}, {}
  for _, result in ipairs(after) do
    local change, earlier = change_for(result), old_by_key[result.key]
    change.old, change.new = earlier and earlier.status, result.status
    change.message = result.status == "failed" and result.message or nil
    if earlier then
      local results, both = { old = earlier, new = result }, { old = old, new = new }
      local followed, problem = pcall(follow, change, results, both, options.trails)
      if not followed then note_problem(("%s:%d: %s"):format(result.file, result.line, problem)) end
    end
    if change.old ~= change.new then
      table.insert(changes, change)
    elseif change.from then
      table.insert(quieter, change)
    end
  end
  for _, result in ipairs(before) do
    local change = change_for(result)
    change.old = result.status
    if not new_by_key[result.key] then table.insert(changes, change) end
  end
  for _, change in ipairs(quieter) do
    table.insert(changes, change)
  end
  return changes, #data.keys(old_by_key, new_by_key)
end

return scenarios
