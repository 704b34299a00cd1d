-- The declared routes that a search finds on one side and not on the other.

local Trail = require "yomp.diff.trail"
local data = require "yomp.diff.data"
local reach = require "yomp.reach"
local sides = require "yomp.diff.sides"
local yomp = require "yomp"

local routes = {}

---@class yomp.RouteChange
---@field map string
---@field name string
---@field file string
---@field line integer
---@field change "opened"|"closed"
---@field as_declared boolean Whether the new side is what the map asks for.
---@field old string What the search said.
---@field new string
---@field trails? { old: yomp.Trail, new: yomp.Trail } Of the same inputs on each side.

---@param side yomp.Side
---@param map string
---@return table<string, yomp.DeclaredRoute>
local function declared(side, map)
  local by_name = {}
  for _, route in ipairs(reach.declared(map, side.dir)) do
    route.path, by_name[route.name] = sides.relative(side, route.path), route
  end
  return by_name
end

---@param route yomp.DeclaredRoute
---@param side yomp.Side
---@return yomp.DeclaredRoute
local function moved_to(route, side)
  local copy = {}
  for _, key in ipairs(data.keys(route)) do
    copy[key] = route[key]
  end
  copy.dir = side.dir
  return copy
end

---@param route yomp.DeclaredRoute
---@param way yomp.Reach
---@param scratch string
---@return yomp.Trail trail
local function trail_of(route, way, scratch)
  local world = yomp.world { map = route.map, dir = route.dir, hz = route.hz, record = true }
  local path, id = scratch .. "/route.yomprec", reach.play(world, route, way).id
  assert(world:save_recording(path))
  world:close()
  local replay = yomp.replay(path, { dir = route.dir })
  local trail = Trail.of_replay(replay, id)
  replay:close()
  return trail
end

---@param before yomp.DeclaredRoute
---@param after yomp.DeclaredRoute
---@param options yomp.DiffOptions
---@return yomp.RouteChange?
local function compare_route(before, after, options)
  local was, is = reach.search(before), reach.search(after)
  if was.found == is.found then return nil end
  local way = is.found and is or was
  return {
    map = after.map,
    name = after.name,
    file = after.path,
    line = after.line,
    change = is.found and "opened" or "closed",
    as_declared = is.found == after.reachable,
    old = was.message,
    new = is.message,
    trails = options.trails
        and { old = trail_of(before, way, options.scratch), new = trail_of(after, way, options.scratch) }
      or nil,
  }
end

---@param old yomp.Side
---@param new yomp.Side
---@return string[] maps Those that both have.
local function shared_maps(old, new)
  local before, maps = {}, {}
  for _, map in ipairs(yomp.list("maps", old.dir)) do
    before[map] = true
  end
  for _, map in ipairs(yomp.list("maps", new.dir)) do
    maps[#maps + 1] = before[map] and map or nil
  end
  return maps
end

---A route that only one side declares is searched on both, if the other has what it names.
---@param old yomp.Side
---@param new yomp.Side
---@param options yomp.DiffOptions
---@param note_problem fun(problem: any)
---@return yomp.RouteChange[] changes
---@return integer compared
function routes.compare(old, new, options, note_problem)
  local changes, count = {}, 0
  local function compare_map(map)
    local before, after = declared(old, map), declared(new, map)
    for _, name in ipairs(data.keys(before, after)) do
      local was, is = before[name] or moved_to(after[name], old), after[name] or moved_to(before[name], new)
      local searched, change = pcall(compare_route, was, is, options)
      if searched then
        changes[#changes + 1], count = change, count + 1
      elseif before[name] and after[name] then
        note_problem(change)
      end
    end
  end
  for _, map in ipairs(options.map and { options.map } or shared_maps(old, new)) do
    local loaded, problem = pcall(compare_map, map)
    if not loaded then note_problem(problem) end
  end
  return changes, count
end

return routes
