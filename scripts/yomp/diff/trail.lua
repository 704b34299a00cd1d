-- Where a character went, and how fast, for a chart.

---@class yomp.Trail
---@field above yomp.Curve Its path from above: X, and forward.
---@field side yomp.Curve Height against the distance covered.
---@field speed yomp.Curve Speed against time.
---@field private covered number
---@field private stride integer
local Trail = {}
Trail.__index = Trail

local MOST_POINTS = 1200

---@param ticks integer How many it will be told of.
---@return yomp.Trail
function Trail.new(ticks)
  local stride = math.max(math.ceil(ticks / MOST_POINTS), 1)
  return setmetatable({ above = {}, side = {}, speed = {}, covered = 0, stride = stride }, Trail)
end

---@param hero? yomp.Character
---@param tick integer
function Trail:add(hero, tick)
  if not hero or tick % self.stride ~= 0 then return end
  local at, last = hero.position, self.above[#self.above]
  if last then self.covered = self.covered + math.sqrt((at.x - last[1]) ^ 2 + (at.z + last[2]) ^ 2) end
  table.insert(self.above, { at.x, -at.z })
  table.insert(self.side, { self.covered, at.y })
  table.insert(self.speed, { tick / hero.world.hz, hero.speed })
end

---Plays a recording from its start.
---@param replay yomp.Replay
---@param id? integer The first character without it.
---@return yomp.Trail
function Trail.of_replay(replay, id)
  local trail, world = Trail.new(replay.last_tick - replay.first_tick), replay.world
  replay:seek(replay.first_tick)
  repeat
    trail:add(id and world:character(id) or not id and world:characters()[1] or nil, replay.tick)
  until replay:step() == 0
  return trail
end

return Trail
