local declare_tour = require "tour"

declare_tour("factory", function(tour, hero, world)
  local lift, shuttle = world:thing "lift", world:thing "shuttle"

  tour:go { 0, 0, -3.5 }
  tour:go { 0, 0, -9.5 }
  tour:go "turntable"
  tour.t:near(world:thing("door").position.x, 0, 0.5, "the door has shut again")
  tour:go { -12.5, 0, -19 }
  tour:go { -12.5, 0.2, -22.5 }
  tour:stand("top floor", function() return lift.position.y > 4.89 end)
  tour:go "gallery"

  tour:go { -10.8, 5, -30 }
  tour:stand("shuttle leaving", function() return shuttle.position.x > -8 end)
  tour:stand("shuttle", function() return shuttle.position.x < -8.39 end)
  tour:go { -8.4, 5, -30 }
  tour:stand("crossing", function() return shuttle.position.x > 4.39 end)

  tour:go { 10, 5, -36 }
  tour:go { 15.5, 5, -38 }
  tour:push(0, {}, function() return not hero.grounded end)
  tour:stand("rise", function() return hero.position.y > 10 end)
  tour:push(0, {}, function() return hero.grounded and hero.position.y > 10.9 end)
  tour:go { 13, 11, -44 }
  tour:go { 2, 11, -44 }
  tour:arrive("office", { "turntable", "lift", "shuttle", "bridge" })
  tour.t:equal({ world:thing("crusher").running, world:thing("turntable").surface }, { false, "oil" })
end)
