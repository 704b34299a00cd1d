-- What the network's scenarios share. It declares no scenario.
local yomp = require "yomp"
local random = require "yomp.search.random"

local support = {}

---120 ms there and back, 30 ms of jitter, and one packet in twenty lost.
function support.rough(options)
  options.delay, options.jitter, options.loss = 0.06, 0.03, 0.05
  return options
end

function support.truth(session, client) return session.server:character(client.hero.id) end

---The names of the events since the last call, counted.
function support.count(world, character)
  local counts = setmetatable({}, { __index = function() return 0 end })
  for _, event in ipairs(world:events()) do
    if not character or event.character == character.id then counts[event.name] = counts[event.name] + 1 end
  end
  return counts
end

local HELD = { "sprint", "crouch", "aim", "fire", "block" }
local PRESSED = { "jump", "reload", "melee", "dodge", "throw", "blink", "fire_mode" }

---Returns a function that gives a client one tick of a restless player's input.
function support.player(client, seed, weapons)
  local dice, turning, yaw = random(seed), 0, 0
  return function()
    local hero = client.hero
    yaw = yaw + turning
    hero:input { yaw = yaw }
    if not dice:chance(0.1) then return end
    turning = dice:between(-3, 3)
    hero:input { move = { dice:between(-1, 1), dice:between(-1, 1) }, [dice:pick(HELD)] = dice:chance(0.6) }
    local button = dice:pick(PRESSED)
    if button ~= "fire_mode" or hero.weapon == "rifle" then hero:press(button) end
    if weapons and dice:chance(0.04) then hero:equip(dice:pick(weapons)) end
  end
end

function support.let_go(hero)
  hero:input { move = { 0, 0 }, sprint = false, crouch = false, aim = false, fire = false, block = false }
end

local function look_of(hero)
  local action, phase = hero:action "upper"
  return ("%s %s %s %s"):format(hero.weapon, tostring(hero.aiming), tostring(action), tostring(phase))
end

local function tally(counts, world)
  for _, event in ipairs(world:events()) do
    local retracted = event.name == "retracted"
    local key = event.character .. " " .. (retracted and event.subject or event.name)
    counts[key] = (counts[key] or 0) + (retracted and -1 or 1)
    counts[key] = counts[key] ~= 0 and counts[key] or nil
  end
end

---Every client plays every stock weapon at random, and then rests. They must show each other as the server
---had them, to a tick. Returns the events that the server raised, and those that each heard, counted.
function support.brawl(t, session, seconds, seed)
  local players, heard, said, looks = {}, {}, {}, {}
  for index, client in ipairs(session.clients) do
    players[index], heard[index] = support.player(client, seed + index, yomp.list "weapons"), {}
  end
  local function step(playing)
    for index, client in ipairs(session.clients) do
      if playing then
        players[index]()
      else
        support.let_go(client.hero)
      end
    end
    session:step()
    tally(said, session.server)
    local now = {}
    for _, hero in ipairs(session.server:characters()) do
      now[hero.id] = look_of(hero)
    end
    looks[session.server.tick], looks[session.server.tick - 100] = now, nil
    for index, client in ipairs(session.clients) do
      tally(heard[index], client.world)
      local tick = math.floor(client.view_tick)
      for id in ipairs(looks[tick - 1] and looks[tick + 1] and now or {}) do
        local shown = id ~= client.hero.id and look_of(client.world:character(id))
        if shown and shown ~= looks[tick - 1][id] and shown ~= looks[tick + 1][id] then
          t:equal(shown, looks[tick][id], ("client %d's view of %d at tick %d"):format(index, id, tick))
        end
      end
    end
  end
  for _ = 1, seconds * 60 do
    step(true)
  end
  for _ = 1, 12 * 60 do
    step(false)
  end
  return said, heard
end

return support
