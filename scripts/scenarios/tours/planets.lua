local declare_tour = require "tour"

declare_tour("planets", function(tour, hero, world)
  local function in_beam(name)
    return function() return world:thing(name).occupants > 0 and not hero.grounded end
  end
  local function land_near(centre, distance)
    tour:stand("landing", function()
      return hero.grounded and (hero.position - centre):length() < distance and hero.speed == 0
    end)
  end

  tour:go { -3, -0.8, -3 }
  tour.t:ok(world:thing("geyser").on)
  tour:go({ -5.2, -9.2, -10.5 }, in_beam "to_cube")
  land_near({ -22, 0, -44 }, 13)

  -- Over one edge of the cube to its top, and over another to the beam.
  tour:go({ -22, 12, -38 }, function() return hero.up.y > 0.99 end)
  tour:go "cube"
  tour:go({ -10, 6, -44 }, function() return hero.up.x > 0.99 end)
  tour:go({ -15, 0, -44 }, in_beam "to_hollow")
  land_near({ 20, 0, -44 }, 12.1)
  tour.t:ok(hero.up:dot(hero.position - { 20, 0, -44 }) < -11.9, "it stands on the inside")

  tour:go({ 20, -12, -44 }, in_beam "to_dock")
  land_near({ 20, -36, -44 }, 10)
  tour:go({ 11, -36, -35 }, in_beam "to_home")
  land_near({ 0, -12, 0 }, 12.1)
  tour:go({ 3, -3, -8 }, function() return hero.up.y > 0.6 end)
  tour:arrive("start", { "first_enter", "last_exit" })
end)
