-- What the tests of things share. It declares no scenario.
local support = {}

function support.with(entry, more)
  for key, value in pairs(more) do
    entry[key] = value
  end
  return entry
end

---The events of these names since the last call, each as "name subject".
function support.events(world, ...)
  local wanted, found = {}, {}
  for _, name in ipairs { ... } do
    wanted[name] = true
  end
  for _, event in ipairs(world:events()) do
    if wanted[event.name] then found[#found + 1] = event.name .. " " .. tostring(event.subject) end
  end
  return found
end

---How often the mode changes over so many ticks.
function support.mode_changes(world, hero, ticks)
  local changes = 0
  for _ = 1, ticks do
    local before = hero.mode
    world:step(1)
    changes = changes + (hero.mode == before and 0 or 1)
  end
  return changes
end

function support.degrees_between(a, b) return math.deg(math.atan2(a:cross(b):length(), a:dot(b))) end

return support
