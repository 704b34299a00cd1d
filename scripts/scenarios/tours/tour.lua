-- A guide for scripted tours. It only gives input, and keeps every tick so that the tour can be replayed.
local yomp = require "yomp"

local LONGEST_LEG = 25 -- seconds

local Tour = {}
Tour.__index = Tour

---Steps the world until `is_done`, which may give input, returns true.
function Tour:wait(what, is_done)
  local world, hero = self.world, self.hero
  for _ = 1, LONGEST_LEG * world.hz do
    if is_done() then return end
    local before = world:snapshot()
    world:step()
    self.ticks[#self.ticks + 1] = { before = before, hash = world:hash() }
    self.seen[hero.mode], self.seen[hero.state], self.seen[hero.riding or "level"] = true, true, true
    for _, event in ipairs(world:events()) do
      self.seen[event.name] = true
    end
  end
  self.t:fail(("no %s: it is at %s, in mode %s"):format(what, hero.position, hero.mode))
end

---Stands still until then.
function Tour:stand(what, is_done)
  self.hero:input { move = { 0, 0 } }
  self:wait(what, is_done)
end

---Heads for a point or a marker, until it is over or under that, or until `is_done`.
function Tour:go(target, is_done)
  local name = type(target) == "table" and yomp.vector(target) or target
  self:wait("arrival at " .. name, function()
    local near = self.hero:steer(target, { within = 0.3 })
    if is_done then return is_done() end
    return near and self.hero.speed < 1
  end)
end

---Holds forward along a yaw, with some more input, until then.
function Tour:push(yaw, input, is_done)
  self.hero:input { move = { 0, 1 }, yaw = yaw }
  self.hero:input(input)
  self:wait("end to the push", is_done)
  self.hero:input { move = { 0, 0 }, climb = false, rise = 0 }
end

---It ended at `marker`, and met each of `sights`: modes, states, events, and things that it rode.
function Tour:arrive(marker, sights)
  self:go(marker)
  self.t:near(self.hero.position, self.world:marker(marker), 0.5)
  for _, sight in ipairs(sights) do
    self.t:ok(self.seen[sight], sight)
  end
  self.t:ok(not self.seen.fell and not self.seen.crushed, "unharmed")
end

---Another world is restored to each tick and stepped. It goes backward, so that nothing left over can help.
function Tour:replay(map, character)
  local other = yomp.world { map = map }
  other:spawn { character = character }
  for tick = #self.ticks, 1, -1 do
    other:restore(self.ticks[tick].before)
    other:step()
    self.t:equal(other:hash(), self.ticks[tick].hash, "the hash after a restore at tick " .. tick - 1)
  end
  other:close()
end

---Declares the tour of a map, for a walker and for the ball.
return function(map, route)
  for _, character in ipairs { "soldier", "ball" } do
    local name = ("%s tours %s, and replays from a restore at every tick"):format(character, map)
    yomp.scenario(name, function(t)
      local world = t:world { map = map }
      local hero = world:spawn { character = character, at = "start", pose = character == "ball" }
      local tour = setmetatable({ t = t, world = world, hero = hero, ticks = {}, seen = {} }, Tour)
      route(tour, hero, world)
      tour:replay(map, character)
    end)
  end
end
