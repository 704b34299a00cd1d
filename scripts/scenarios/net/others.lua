-- What a client sees of the others, what it hits, and what it hears.
local yomp = require "yomp"
local support = require "net_support"

local rough, truth, count = support.rough, support.truth, support.count

yomp.scenario("three clients brawl over a rough link, and agree", function(t)
  local session = t:session(rough { clients = 3, pose = false, duplication = 0.02, reordering = 0.02 })
  local said, heard = support.brawl(t, session, 15, 1)
  for index, client in ipairs(session.clients) do
    t:equal(heard[index], said)
    for _, hero in ipairs(session.server:characters()) do
      t:near(client.world:character(hero.id).position, hero.position, 0.001)
    end
  end
end)

yomp.scenario("another is shown where it was, on the same footing", function(t)
  local session = t:session(rough { clients = 2, weapon = "rifle" })
  local runner, watcher = session.clients[1], session.clients[2]
  local real, shown, past = truth(session, runner), watcher.world:character(runner.hero.id), {}
  runner.hero:input { move = { 0, 1 }, aim = true, pitch = 20 }
  for tick = 1, 240 do
    session:step()
    past[session.server.tick] = { real.position, real.phase, real:joint "foot_l", real:joint "hand_r" }
    local was = tick > 90 and past[watcher.view_tick]
    if was then
      t:near(shown.position, was[1], 0.002)
      t:near((shown.phase - was[2] + 0.5) % 1, 0.5, 0.002)
      t:near(shown:joint "foot_l", was[3], 0.02)
      t:near(shown:joint "hand_r", was[4], 0.02)
    end
  end
  t:between((session.server.tick - watcher.view_tick) / 60, 0.06 + 0.1 - 0.03, 0.06 + 0.1 + 2 * 0.03)
end)

---Whether an attack at a runner, begun `lead` seconds before the attacker sees it pass, hurts it.
local function hits(t, options, distance, lead)
  options.clients, options.pose = 2, false
  local session = t:session(options)
  local attacker, runner = session.clients[1], session.clients[2]
  truth(session, attacker):teleport { 0, 0, 0 }
  truth(session, runner):teleport { -10, 0, -distance }
  attacker.hero:input { aim = true }
  runner.hero:input { move = { 1, 0 } }
  local seen = attacker.world:character(runner.hero.id)
  session:step(60)
  while seen.position.x < -4.5 * lead do
    session:step()
  end
  attacker.hero:input { pitch = -math.deg(math.atan(0.5 / distance)) }
  attacker.hero:press "fire"
  session:step(90)
  return count(session.server).hit > 0
end

yomp.scenario("a shot is judged as the shooter saw it, up to the limit", function(t)
  t:equal(hits(t, { weapon = "rifle", delay = 0.1 }, 10, 0), true)
  t:equal(hits(t, { weapon = "rifle", delay = 0.1, max_rewind = 0.2 }, 10, 0), false)
  t:equal(hits(t, { weapon = "rifle", delay = 0.3 }, 10, 0), false)
end)

yomp.scenario("so is a blade", function(t)
  t:equal(hits(t, { weapon = "knife", delay = 0.1 }, 1, 0.18), true)
  t:equal(hits(t, { weapon = "knife", delay = 0.1, max_rewind = 0 }, 1, 0.18), false)
end)

yomp.scenario("an event comes once, however often its tick is replayed", function(t)
  local session = t:session { delay = 0.1 }
  local client = session.clients[1]
  client.hero:press "jump"
  for tick = 1, 60 do
    if tick <= 5 then truth(session, client).vars.health = 100 - tick end
    session:step()
  end
  local heard = count(client.world)
  t:equal({ client.corrections, heard.jump, heard.land, heard.retracted }, { 5, 1, 1, 0 })
end)

yomp.scenario("an event that was not predicted comes once too", function(t)
  local session = t:session { delay = 0.1 }
  truth(session, session.clients[1]):teleport { 0, 0.05, 0 }
  session:step(60)
  t:equal(count(session.clients[1].world).land, 1)
end)

yomp.scenario("a predicted event that did not happen is retracted", function(t)
  local session = t:session { delay = 0.1, weapon = "pistol" }
  local client = session.clients[1]
  client.hero:input { aim = true }
  session:step(60)
  truth(session, client).vars.ammo = 0
  client.hero:press "fire"
  session:step(1)
  t:equal(count(client.world).shot, 1)
  session:step(60)
  local retracted = {}
  for _, event in ipairs(client.world:events()) do
    if event.name == "retracted" then retracted[event.subject] = true end
  end
  t:equal(retracted.shot, true)
  t:equal(count(session.server).shot, 0)
end)

yomp.scenario("two who walk into each other end apart, where the server has them", function(t)
  local session = t:session(rough { clients = 2, pose = false })
  local left, right = session.clients[1], session.clients[2]
  left.hero:input { move = { 1, 0 } }
  right.hero:input { move = { -1, 0 } }
  session:step(90)
  support.let_go(left.hero)
  support.let_go(right.hero)
  session:step(120)
  t:near(left.hero.position, truth(session, left).position, 0.001)
  t:near(left.world:character(right.hero.id).position, truth(session, right).position, 0.001)
  t:between((truth(session, left).position - truth(session, right).position):length(), 0.799, 10)
  t:equal(left.desync, nil)
end)

yomp.scenario("a far character is sent less often, but is never culled", function(t)
  local function cost(distance)
    local session = t:session { pose = false }
    local client, bots = session.clients[1], {}
    for index = 1, 10 do
      bots[index] = session.server:spawn { at = { distance, 0, index }, pose = false, collide = false }
      bots[index]:input { move = { 0, index % 2 - 0.5 } }
    end
    session:step(30)
    local before = client.bytes_received
    session:step(60)
    t:near(client.world:character(bots[1].id).position, bots[1].position, 4.5 * 0.5 * 0.15)
    return client.bytes_received - before
  end
  t:between(cost(150), 1, cost(5) * 0.75)
end)

yomp.scenario("a crowd is sent within the budget", function(t)
  local session = t:session { pose = false, budget = 20000 }
  local client = session.clients[1]
  for index = 1, 60 do
    session.server:spawn({ at = { index, 0, 0 }, pose = false, collide = false }):input { move = { 0, 0.3 } }
  end
  session:step(120)
  local before = client.bytes_received
  session:step(120)
  t:between(client.bytes_received - before, 20000, 2 * 20000 + 1200)
  t:equal(#client.world:characters(), 61)
end)

yomp.scenario(
  "a prop that another pushes, and a weapon that it drops, end where the server has them",
  function(t)
    local floor = { kind = "box", size = { 60, 1, 60 }, at = { 0, -0.5, 0 } }
    local crate = { kind = "prop", name = "crate", size = { 1, 1, 1 }, at = { 0, 0.5, -2 }, density = 0.05 }
    local session = t:session(rough { map = { floor, crate }, clients = 2, weapon = "pistol", pose = false })
    local pusher, watcher = session.clients[1], session.clients[2]
    pusher.hero:input { move = { 0, 1 } }
  local shown = watcher.world:thing "crate"
  for _ = 1, 90 do
    local before = shown.position + shown.smoothing
    session:step()
    t:between((shown.position + shown.smoothing - before):length(), 0, 2 * 4.5 / 60)
  end
    pusher.hero:input { move = { 0, 0 } }
    truth(session, pusher):drop()
    session:step(300)
    t:between(session.server:thing("crate").position.z, -30, -4)
    t:near(watcher.world:thing("crate").position, session.server:thing("crate").position, 0)
    t:near(watcher.world:items()[1].position, session.server:items()[1].position, 0.001)
    t:equal(watcher.corrections, 0)
  end
)

yomp.scenario("in a crowd of 64 on a rough link, another never stands still or pops", function(t)
  local session = t:session(rough { pose = false, record = false })
  local bots = {}
  for index = 1, 63 do
    local at = { index % 8 * 9 - 30, 0, math.floor(index / 8) * 9 - 30 }
    bots[index] = session.server:spawn { at = at, pose = false, collide = false }
  end
  local last
  for tick = 1, 480 do
    for index, bot in ipairs(bots) do
      bot:input { move = { 0, 1 }, yaw = tick + 40 * index }
    end
    session:step()
    local shown = tick > 180 and session.clients[1].world:character(bots[63].id).position
    if last then t:near((shown - last):length(), 4.5 / 60, "30%") end
    last = shown
  end
end)

yomp.scenario("a script's event is never taken for a predicted one of its name", function(t)
  local session = t:session { delay = 0.1, pose = false }
  local client = session.clients[1]
  client.hero:press "jump"
  session.host:emit("jump", nil, { character = client.hero.id, value = 7 })
  session:step(60)
  local values = {}
  for _, event in ipairs(client.world:events()) do
    if event.name == "jump" then values[#values + 1] = event.value end
  end
  t:equal(values, { 0, 7 })
end)
