-- Coming and going, and a server's own rules.
local yomp = require "yomp"
local support = require "net_support"

local rough, truth = support.rough, support.truth

---A script that notes who joins and leaves.
local function diary(notes)
  return {
    join = function(_, player) notes[#notes + 1] = "join " .. player.number end,
    leave = function(_, player, reason) notes[#notes + 1] = reason .. " " .. player.number end,
  }
end

yomp.scenario("one who joins late finds the world as it is, and one who leaves is gone from it", function(t)
  local notes = {}
  local session = t:session(rough { map = "factory", script = diary(notes), pose = false })
  local first = session.clients[1]
  first.hero:equip "bow"
  session.host.vars.round = 3
  session:step(200)
  local late = session:join { weapon = "knife" }
  t:equal(
    { late.world:character(first.hero.id).weapon, late.hero.weapon, late.vars.round },
    { "bow", "knife", 3 }
  )
  local id = first.hero.id
  first:close()
  session:step(60)
  t:equal(
    { notes, late.world:character(id), session.server:character(id) },
    { { "join 1", "join 2", "left 1" } }
  )
  t:equal(late.corrections, 0)
end)

yomp.scenario("a silent player keeps its character until the time-out, and then joins afresh", function(t)
  local notes = {}
  local session = t:session { script = diary(notes), timeout = 6, pose = false }
  local client = session.clients[1]
  local function cut(seconds)
    client:link { loss = 1 }
    session:step(seconds * 60)
    t:equal(client.phase, "reconnecting")
    client:link {}
    session:step(60)
    t:equal(client.phase, "playing")
  end
  session.host:emit("before", 1)
  cut(4)
  t:equal({ notes, client.hero.id, support.count(client.world).before }, { { "join 1" }, 1, 1 })
  cut(7)
  t:equal(
    { notes, client.hero.id, #client.world:characters() },
    { { "join 1", "timeout 1", "join 2" }, 2, 1 }
  )
end)

yomp.scenario("a client ends with the reason: kicked, closed or unanswered", function(t)
  local session = t:session { clients = 3, pose = false }
  session.host:kick(session.host.players[1], "no \27[31mcamping")
  session.clients[3]:link { loss = 1 }
  session:step(2)
  session.host:close()
  for _ = 1, 22 do
    session.clients[2]:advance(1)
    session.clients[3]:advance(1)
  end
  local reasons = { "no  [31mcamping", "the server has closed", "the server has stopped answering" }
  for index, why in ipairs(reasons) do
    t:equal({ session.clients[index].phase, session.clients[index].message }, { "ended", why })
  end
end)

yomp.scenario("a wrong secret and a full server are refused", function(t)
  local session = t:session { secret = "open sesame", max_players = 1, pose = false }
  t:fails(function() session:join { secret = "open barley" } end, "the join secret is not the server's")
  t:fails(function() session:join {} end, "the server is full")
  t:equal(#session.server:characters(), 1)
end)

yomp.scenario("a script spawns, keeps score, and sends events with data", function(t)
  local game = {}
  function game.start(server) server.vars.score = { 0, 0 } end
  function game.join(_, player)
    return { team = player.number, weapon = "pistol", at = { 0, 0, -3 * player.number } }
  end
  function game.event(server, event)
    if event.name ~= "hit" then return end
    server.vars.score = { 0, 1 }
    server:emit("scored", { by = event.other, streak = { 1, true, "x" } })
    server:emit("praise", "well done", { to = server.players[2] })
  end
  local session = t:session(rough { clients = 2, script = game, pose = false, duplication = 0.2 })
  local victim, shooter = session.clients[1], session.clients[2]
  t:equal({ victim.vars.score, shooter.hero.weapon, shooter.hero.position.z }, { { 0, 0 }, "pistol", -6 })
  shooter.hero:input { aim = true, yaw = 180, pitch = -10 }
  session:step(60)
  shooter.hero:press "fire"
  session:step(90)
  local function with_data(client)
    local found = {}
    for _, event in ipairs(client.world:events()) do
      found[#found + 1] = event.data
    end
    return found
  end
  local scored = { by = shooter.hero.id, streak = { 1, true, "x" } }
  t:equal({ with_data(victim), with_data(shooter) }, { { scored }, { scored, "well done" } })
  t:equal({ victim.vars.score, victim.vars.nothing }, { { 0, 1 } })
  t:equal(shooter.world:character(victim.hero.id).vars.health, truth(session, victim).vars.health)
end)

yomp.scenario("a player may watch, and be given a character later", function(t)
  local session = t:session { script = { join = function() return false end }, pose = false }
  local client = session.clients[1]
  t:equal({ client.phase, client.hero }, { "playing" })
  for _, x in ipairs { 5, 9 } do
    session.host:spawn(session.host.players[1], { at = { x, 0, 0 } })
    session:step(30)
    t:near(client.hero.position, { x, 0, 0 }, 0)
    t:equal(#client.world:characters(), 1)
  end
end)

yomp.scenario("a client controls no other character, and takes no weapon that the server forbids", function(t)
  local session = t:session { clients = 2, any_weapon = false, pose = false }
  local client, other = session.clients[1], session.clients[2]
  client.world:character(other.hero.id):input { move = { 0, 1 } }
  client.hero:equip "rifle"
  session:step(90)
  t:equal(
    { truth(session, other).moving, truth(session, client).weapon, client.hero.weapon },
    { false, "unarmed", "unarmed" }
  )
end)

yomp.scenario("a restore on the server takes every client back", function(t)
  local session = t:session { clients = 2, delay = 0.03, pose = false }
  local client, saved = session.clients[1], session.server:snapshot()
  client.hero:input { move = { 0, 1 } }
  session:step(200)
  client.hero:input { move = { 0, 0 } }
  session.server:restore(saved)
  session:step(90)
  t:near(client.hero.position, { 0, 0, 0 }, 0)
  t:near(session.clients[2].world:character(client.hero.id).position, { 0, 0, 0 }, 0.001)
end)

yomp.scenario("a session's mistakes are named", function(t)
  t:fails(
    function() t:session { dely = 1 } end,
    "unknown option 'dely' of yomp.session (did you mean 'delay'?)"
  )
  t:fails(function() t:session { loss = 5 } end, "loss is 5, outside its range of 0 to 1")
  t:fails(
    function() t:session { script = { jion = print } } end,
    "unknown hook 'jion' (did you mean 'join'?)"
  )
  t:fails(function() t:session { weapon = "rifel" } end, "unknown weapon 'rifel' (did you mean 'rifle'?)")
  t:fails(
    function() yomp.server(t:world {}, { bind = "0.0.0.0" }) end,
    "not loopback, so a server there needs a join secret"
  )
end)

yomp.scenario("after a restore to before a player came, it is given a new character", function(t)
  local session = t:session { pose = false }
  local saved = session.server:snapshot()
  local late = session:join {}
  session.server:restore(saved)
  local bot = session.server:spawn { at = { 9, 0, 9 }, pose = false }
  late.hero:input { move = { 0, 1 } }
  session:step(60)
  t:equal({ #session.host.players, late.hero.id, bot.moving }, { 2, bot.id + 1, false })
end)

yomp.scenario("a new character looks where it was spawned to", function(t)
  local session = t:session { delay = 0.06, pose = false }
  session.clients[1].hero:input { yaw = 10 }
  session:step(30)
  local hero = session.host:spawn(session.host.players[1], { yaw = 90 })
  session:step(60)
  t:near({ hero.facing, session.clients[1].hero.facing, 0 }, { 90, 90, 0 })
  t:equal(session.clients[1].corrections, 0)
end)

yomp.scenario("a profile given as a table holds clients up only while it is in use", function(t)
  local session = t:session { pose = false }
  local client = session.clients[1]
  local giant = session.server:spawn { character = { speed = { jog = 1 } }, at = { 9, 0, 9 } }
  session:step(5)
  t:contains(client.message, "--accept-profiles")
  session.server:despawn(giant)
  session:step(5)
  t:equal(client.phase, "playing")
end)

yomp.scenario("a var that is set on every tick keeps up, within the budget", function(t)
  local session = t:session { pose = false }
  local client = session.clients[1]
  local before = client.bytes_received
  for tick = 1, 240 do
    session.host.vars.board = { tick = tick, rows = ("x"):rep(4000) }
    session:step()
  end
  t:between(client.vars.board.tick, 240 - 30, 240)
  t:between(client.bytes_received - before, 1, 4 * 30000 + 2 * 4000)
end)

yomp.scenario("one who has left can be spoken to harmlessly, and one who was kicked stays out", function(t)
  local session = t:session { pose = false }
  local client, player = session.clients[1], session.host.players[1]
  client:link { loss = 1 }
  session.host:kick(player)
  session.host:emit("bye", nil, { to = player })
  t:equal(session.host:spawn(player), nil)
  session:step(10)
  client:link {}
  session:step(4 * 60)
  t:equal({ client.message, #session.server:characters() }, { "the server has sent you away", 0 })
end)

yomp.scenario("a round trip of 1.6 s can be played", function(t)
  local session = t:session { delay = 0.8, pose = false }
  session:step(600)
  session.clients[1].hero:press "jump"
  session:step(120)
  t:equal(support.count(session.server).jump, 1)
end)
