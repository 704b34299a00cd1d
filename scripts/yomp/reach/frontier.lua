-- The places that a search has come to, and which of them to go on from next.
--
-- The nearest to the goal goes first, and counts as further off each time that it is tried. Places are also
-- kept apart by level, and half the turns go to a level at random: otherwise the floor under a high goal
-- would take them all.

local CELL = 1 -- metres: a cube of this size keeps only the earliest arrival
local LEVEL = 0.75 -- metres of height
local CLIMB_COST = 3 -- a metre still to rise counts as this many more to go
local TRY_COST = 3 -- metres added each time that a place is tried
local SPAN = 2 ^ 13 -- cells along an axis before their keys repeat

---@class yomp.ReachedPlace
---@field moment yomp.Checkpoint
---@field score number
---@field tried integer

---@class yomp.Frontier
---@field places yomp.ReachedPlace[]
---@field private cells table<string, table<number, yomp.ReachedPlace>>
---@field private levels yomp.ReachedPlace[][] Each is a heap, with the lowest score first.
---@field private level_named table<string, yomp.ReachedPlace[]>
local Frontier = {}
Frontier.__index = Frontier

---@param heap yomp.ReachedPlace[]
---@param place yomp.ReachedPlace
local function insert(heap, place)
  local index = #heap + 1
  while index > 1 and heap[math.floor(index / 2)].score > place.score do
    heap[index], index = heap[math.floor(index / 2)], math.floor(index / 2)
  end
  heap[index] = place
end

---@param heap yomp.ReachedPlace[] In order, but for its first.
local function sink_first(heap)
  local place, index = heap[1], 1
  while heap[2 * index] do
    local child = 2 * index
    if heap[child + 1] and heap[child + 1].score < heap[child].score then child = child + 1 end
    if heap[child].score >= place.score then break end
    heap[index], index = heap[child], child
  end
  heap[index] = place
end

---Keeps the runner's present moment if none has come here as early.
---@param runner yomp.Explorer
---@param at yomp.Vector
---@param situation string What else tells two arrivals apart.
function Frontier:offer(runner, at, situation)
  local cells = self.cells[situation] or {}
  self.cells[situation] = cells
  -- Centred on whole metres, where floors mostly are, so that rounding does not split a floor in two.
  local key = math.floor(at.x / CELL + 0.5) % SPAN
    + SPAN * (math.floor(at.y / CELL + 0.5) % SPAN + SPAN * (math.floor(at.z / CELL + 0.5) % SPAN))
  local place = cells[key]
  if place then
    if runner.tick < place.moment.tick then place.moment = runner:moment() end
    return
  end
  local to_go = runner.goal - at
  local rise = to_go:dot(runner.hero.up)
  place = { moment = runner:moment(), score = to_go:length() + CLIMB_COST * math.max(rise, 0), tried = 0 }
  cells[key], self.places[#self.places + 1] = place, place
  local name = situation .. " " .. math.floor(rise / LEVEL + 0.5)
  if not self.level_named[name] then
    self.level_named[name] = {}
    self.levels[#self.levels + 1] = self.level_named[name]
  end
  insert(self.level_named[name], place)
end

---@param random yomp.Random
---@return yomp.Checkpoint
function Frontier:take(random)
  if random:chance(0.15) then
    local one, other = random:pick(self.places), random:pick(self.places)
    local fresher = one.tried <= other.tried and one or other
    fresher.tried = fresher.tried + 1
    return fresher.moment
  end
  local heap = random:pick(self.levels)
  for _, level in ipairs(random:chance(0.5) and self.levels or {}) do
    if level[1].score < heap[1].score then heap = level end
  end
  local place = heap[1]
  place.score, place.tried = place.score + TRY_COST, place.tried + 1
  sink_first(heap)
  return place.moment
end

---@return yomp.Frontier
return function()
  local empty = { places = {}, cells = {}, levels = {}, level_named = {} }
  return setmetatable(empty, Frontier)
end
