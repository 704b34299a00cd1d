local declare_tour = require "tour"

declare_tour("harbour", function(tour, hero, world)
  local function stands_at(height)
    return function() return hero.grounded and hero.position.y > height - 0.01 end
  end

  tour:go { -5.5, 1.6, 12 }
  tour:push(0, { climb = true }, function() return hero.grounded and hero.position.z < 9.6 end)
  tour:go "slipway"
  tour:go { -11, 0, -5 }

  -- Under the sea wall, and back round its end to the jetty's ladder.
  tour:go "arch"
  tour:push(0, { rise = -1, move = { 0, 0 } }, function() return hero.position.y < -5 end)
  tour:push(0, { rise = -0.3 }, function() return hero.position.z < -11.5 end)
  tour:push(-90, { rise = 1 }, function() return hero.submergence < 1 and hero.position.x > -14 end)
  tour:go { -4, 0, -5.6 }
  tour:push(-90, {}, stands_at(1.6))

  local ferry = world:thing "ferry"
  tour:go { -0.5, 1.6, -7.4 }
  tour:stand("ferry leaving", function() return ferry.position.z < -12 end)
  tour:stand("ferry", function() return ferry.position.z > -11.3 end)
  tour:go { -0.5, 0.5, -11 }
  tour:stand("crossing", function() return hero.riding == "ferry" and ferry.position.z < -26.8 end)
  tour:go "landing"

  tour:push(0, { climb = true }, stands_at(8))
  tour:go { 0, 8, -40 }
  tour:push(0, {}, stands_at(17))
  tour:arrive("lamp", { "vault", "swim", "climb", "mantle", "ferry" })
end)
