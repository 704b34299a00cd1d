-- A client's own character: predicted, compared bit for bit, and corrected.
local yomp = require "yomp"
local support = require "net_support"

local rough, truth = support.rough, support.truth

yomp.scenario("a client moves at once, and the server follows it to the bit", function(t)
  local session = t:session { map = "flat", clients = 3, delay = 0.06, jitter = 0.03, loss = 0.05, seed = 1 }
  local client = session.clients[1]
  client.hero:input { move = { 0, 1 } }
  session:step(1)
  t:near(client.hero.velocity.z, -4.5, 1e-4)
  t:equal(truth(session, client).moving, false)
  session:step(120)
  client.hero:input { move = { 0, 0 } }
  session:step(60)
  t:near(truth(session, client).position, client.hero.position, 0)
  t:near(session.clients[2].world:character(client.hero.id).position, client.hero.position, 0.001)
end)

local LINKS = { clean = { 0, function(options) return options end }, rough = { 2, rough } }

for _, link in ipairs { "clean", "rough" } do
  local most, roughen = unpack(LINKS[link])
  yomp.scenario(("15 s of free play on a %s link needs at most %d corrections"):format(link, most), {
    map = { "gym", "factory" },
  }, function(t)
    local session = t:session(roughen { weapon = "rifle", delay = 0.06, pose = false })
    local client = session.clients[1]
    local play = support.player(client, 7, yomp.list "weapons")
    for _ = 1, 15 * 60 do
      play()
      session:step()
    end
    t:between(client.corrections, 0, most, client.last_correction and client.last_correction.field)
    t:equal(client.desync, nil)
  end)
end

yomp.scenario("lost, repeated and swapped packets cost no input", function(t)
  local session = t:session { delay = 0.05, buffer = 4, character = { speed = { jog = 4 } } }
  local client = session.clients[1]
  local spoilt = { [20] = { duplication = 1 }, [40] = { reordering = 1 } }
  for _, tick in ipairs { 30, 31, 32, 60 } do
    spoilt[tick] = { loss = 1 }
  end
  for tick = 0, 120 do
    local link = spoilt[tick] or {}
    link.delay = 0.05
    client:link(link)
    client.hero:input { move = { 0, tick < 60 and 1 or 0 } }
    if tick == 30 then client.hero:press "jump" end
    session:step()
  end
  t:near(truth(session, client).position.z, -4, 0.001)
  t:equal(support.count(session.server).jump, 1)
  t:equal(client.corrections, 0)
end)

yomp.scenario(
  "when the link is cut, the server stops it within a quarter second and repeats no jump",
  function(t)
    local session = t:session { delay = 0.05 }
    local client = session.clients[1]
    local hero = truth(session, client)
    client.hero:input { move = { 0, 1 } }
    client.hero:press "jump"
    session:step(60)
    local last_heard = client.hero.position.z
    client:link { loss = 1 }
    session:step(120)
    t:near(hero.position.z, last_heard - 4.5 * 0.25, 0.001)
    client:link { delay = 0.05 }
    session:step(120)
    t:equal(hero.moving, true)
    client.hero:input { move = { 0, 0 } }
    session:step(30)
    t:near(client.hero.position, hero.position, 0)
    t:equal(support.count(session.server).jump, 1)
  end
)

yomp.scenario(
  "a correction lands at once, and is smoothed in the picture alone",
  { delay = { 0, 0.05 } },
  function(t)
    local session = t:session { delay = t.case.delay }
    local client = session.clients[1]
    truth(session, client):teleport { 1, 0, 0 }
    session:step(2 + math.floor(t.case.delay * 60 + 0.5))
    t:near(client.hero.position, { 1, 0, 0 }, 0)
    t:near(client.hero.position + client.smoothing, { 0, 0, 0 }, 1e-6)
    t:equal(client.corrections, 1)
    t:equal(client.last_correction.field, "body.position.x")
    session:step(60)
    t:near(client.smoothing, { 0, 0, 0 }, 0.001)
    t:equal(client.corrections, 1)
  end
)

yomp.scenario("a client that has fallen behind the server takes its state and jumps ahead", function(t)
  local session = t:session {}
  local client = session.clients[1]
  truth(session, client):teleport { 1, 0, 0 }
  session.host:step(10)
  session:step(1)
  t:near(client.hero.position, { 1, 0, 0 }, 0)
  t:between(client.world.tick - session.server.tick, 1, 8)
  t:between(client.resyncs, 1, 2)
end)

yomp.scenario("a state that comes long after its tick is discarded", function(t)
  local session = t:session {}
  local client = session.clients[1]
  client:link { delay = 1.5 }
  session:step(1)
  client:link {}
  session:step(20)
  truth(session, client):teleport { 1, 0, 0 }
  session:step(100)
  t:near(client.hero.position, { 1, 0, 0 }, 0)
  t:equal({ client.corrections, client.discarded }, { 1, 1 })
end)

yomp.scenario("what a client does to its own character is undone", function(t)
  local session = t:session { delay = 0.03 }
  local client = session.clients[1]
  client.hero:teleport { 50, 0, 0 }
  client.hero.vars.stamina = 1
  session:step(30)
  t:near(client.hero.position, { 0, 0, 0 }, 0)
  t:equal(client.hero.vars.stamina, 100)
end)

yomp.scenario("a clock that runs fast buys no speed", function(t)
  local session = t:session {}
  local client = session.clients[1]
  client.hero:input { move = { 0, 100 } }
  session:step(10)
  local from = truth(session, client).position.z
  for _ = 1, 120 do
    client:advance(1 / 60)
    session:step()
  end
  t:near(from - truth(session, client).position.z, 9, 0.001)
end)

yomp.scenario("the clock follows the link, so that input is just in time", function(t)
  local session = t:session { delay = 0.02, pose = false }
  local client = session.clients[1]
  for _, delay in ipairs { 0.15, 0.02 } do
    client:link { delay = delay }
    session:step(15 * 60)
    local missed = session.host:connection(session.host.players[1]).missed_inputs
    session:step(120)
    t:equal(session.host:connection(session.host.players[1]).missed_inputs, missed)
    t:between(client.world.tick - session.server.tick - math.ceil(delay * 60), 1, 7)
    t:near(client.round_trip, 2 * delay, 3 / 60)
  end
end)

yomp.scenario(
  "a rider keeps its place through a replay on every tick",
  { send_rate = { 60, 30 } },
  function(t)
    local motion = { to = { 90, -0.5, 0 }, seconds = 30, spin = { 0, 45, 0 } }
    local lamp = { kind = "zone", name = "lamp", size = { 1, 1, 1 }, at = { 15, 9, 0 } }
    local map =
      { { kind = "box", name = "deck", size = { 16, 1, 16 }, at = { 0, -0.5, 0 }, motion = motion }, lamp }
    local session = t:session {
      map = map,
      delay = 0.05,
      send_rate = t.case.send_rate,
      clients = 2,
      at = { 5, 0, 2 },
      collide = false,
    }
    local client = session.clients[1]
    local function offset(world)
      local deck = world:thing "deck"
      local from = world:character(client.hero.id).position - deck.position
      return yomp.vector(from:dot(deck.right), from:dot(deck.up), from:dot(deck.back))
    end
    local start = offset(session.server)
    for tick = 1, 600 do
      -- What the client cannot foresee makes it replay.
      session.server:thing("lamp"):teleport { session.server:thing("deck").position.x, 9 + tick % 5, 0 }
      session:step()
      t:near(offset(client.world), start, 0.001)
      t:near(offset(session.clients[2].world), start, 0.001)
    end
    t:near(offset(session.server), start, 0.001)
    t:between(client.rollbacks, 200, 600)
    t:equal(client.corrections, 0)
  end
)

yomp.scenario("other tick rates need no correction either", { hz = { 12.5, 144 } }, function(t)
  local session = t:session { delay = 0.06, weapon = "pistol", pose = false }
  local play = support.player(session.clients[1], 3)
  for _ = 1, 400 do
    play()
    session:step()
  end
  t:equal(session.clients[1].corrections, 0)
end)
