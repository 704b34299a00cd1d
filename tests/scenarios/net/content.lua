-- A server and a client that each have a folder of their own.
local scratch = require "tests.scenarios.scratch_folder"

local GUN = "profiles/weapons/gun.lua"

local function gun(jog) return ('return {\nextends = "pistol",\nspeed = { jog = %g },\n}\n'):format(jog) end

local function start(t, folder, options)
  folder:write("server/" .. GUN, gun(3))
  folder:write("client/notes.txt", "")
  options = options or {}
  options.dir, options.clients, options.weapon, options.pose = folder:path "server", 0, "gun", false
  return t:session(options), { dir = folder:path "client", delay = 0.05 }
end

scratch.scenario("a client whose files differ is refused, with the file's name", function(t, folder)
  local session, own = start(t, folder)
  local function refused(why)
    t:fails(function() session:join(own) end, why)
    session:step(10)
    t:equal(#session.server:characters(), 0)
  end
  refused "the server has profiles/weapons/gun.lua, which is missing here"
  folder:write("client/" .. GUN, gun(9))
  refused "client/profiles/weapons/gun.lua differs from the server's"
  folder:write("client/" .. GUN, "\239\187\191" .. gun(3):gsub("\n", "\r\n"))
  t:equal(session:join(own).hero.weapon, "gun")
end)

scratch.scenario("so is one that overrides a stock file, or has another map", function(t, folder)
  local session, own = start(t, folder)
  folder:write("client/" .. GUN, gun(3))
  folder:write(
    "client/profiles/characters/survivor.lua",
    'return { extends = "survivor", speed = { jog = 9 } }'
  )
  t:fails(function() session:join(own) end, "survivor.lua is used here, but not by the server")
  folder:write("client/maps/flat.lua", 'return { { kind = "box", size = { 9, 1, 9 } } }')
  t:fails(function() session:join(own) end, "maps/flat.lua is used here, but not by the server")
end)

scratch.scenario("one that lacks the map is told how to get it", function(t, folder)
  folder:write("server/maps/yard.lua", 'return { { kind = "box", size = { 9, 1, 9 } } }')
  local session, own = start(t, folder, { map = "yard" })
  own.map = "flat"
  t:fails(function() session:join(own) end, "yard.lua, which is missing here (copy it, or join with --accept")
end)

local function run_through_reload(session, client, folder)
  client.hero:input { move = { 0, 1 } }
  session:step(30)
  folder:write("server/" .. GUN, gun(5))
  assert(session:reload())
  session:step(30)
end

scratch.scenario("after a reload a client waits for its own copy to match", function(t, folder)
  local session, own = start(t, folder)
  folder:write("client/" .. GUN, gun(3))
  local client = session:join(own)
  run_through_reload(session, client, folder)
  t:equal(client.phase, "waiting")
  t:contains(client.message, "gun.lua differs from the server's")
  folder:write("client/" .. GUN, "return {")
  session:step(30)
  t:contains(client.message, "gun.lua:1:")
  folder:write("client/" .. GUN, gun(5))
  session:step(60)
  t:equal(client.phase, "playing")
  t:near(
    { client.hero.velocity.z, session.server:character(client.hero.id).velocity.z, 0 },
    { -5, -5, 0 },
    1e-4
  )
end)

scratch.scenario(
  "with accept_profiles it takes the text, and the reload is on one tick for both",
  function(t, folder)
    folder:write(
      "server/maps/yard.lua",
      'return { { kind = "box", size = { 99, 1, 99 }, at = { 0, -0.5, 0 } } }'
    )
    local session, own = start(t, folder, { map = "yard" })
    own.accept_profiles, own.map = true, "flat"
    local client = session:join(own)
    run_through_reload(session, client, folder)
    client.hero:input { move = { 0, 0 } }
    local lead = client.world.tick - session.server.tick
    session:step(30)
    -- It set off `lead` ticks before the server saw it do so, and so ran that many fewer under the old rules.
    t:near(client.hero.position.z, -((30 - lead) * 3 + (30 + lead) * 5) / 60, 0.001)
    t:near(session.server:character(client.hero.id).position, client.hero.position, 0)
    t:equal(folder:read("client/" .. GUN), nil)
  end
)

scratch.scenario("a reload on every tick costs no input", function(t, folder)
  local session, own = start(t, folder)
  own.accept_profiles = true
  local client = session:join(own)
  for tick = 1, 40 do
    client.hero:input { move = { 0, tick <= 10 and 1 or 0 } }
    if tick == 12 then client.hero:press "jump" end
    if tick <= 16 then
      folder:write("server/" .. GUN, gun(3) .. "--" .. tick)
      assert(session:reload())
    end
    session:step()
  end
  t:near(session.server:character(client.hero.id).position.z, -0.5, 0.001)
  t:equal(session.server:character(client.hero.id).grounded, false)
  t:equal({ client.corrections, session.host:connection(session.host.players[1]).missed_inputs }, { 0, 0 })
end)
