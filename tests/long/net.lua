-- Ten simulated minutes of three clients over a rough link, shared among the stock maps.
local yomp = require "yomp"
local support = require "scripts.scenarios.net.net_support"

local MAPS = yomp.list "maps"

yomp.scenario("three clients agree after a long brawl", { map = MAPS }, function(t)
  local session = t:session(support.rough { clients = 3, pose = false, record = false })
  local said, heard = support.brawl(t, session, 600 / #MAPS, 11)
  for index, client in ipairs(session.clients) do
    t:equal(heard[index], said)
    t:equal(client.desync, nil)
    for _, hero in ipairs(session.server:characters()) do
      t:near(client.world:character(hero.id).position, hero.position, 0.001)
    end
  end
end)
