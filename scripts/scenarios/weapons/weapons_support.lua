-- What the weapon scenarios share.

local support = {}

local FLOOR = { kind = "box", size = { 800, 1, 800 }, at = { 0, -0.5, 0 } }

support.RATES = { 12.5, 30, 60, 144, 300 }

---A world with a floor and `options.map`'s other parts, and a hero at the origin who looks along -Z.
function support.start(t, weapon, options)
  options = options or {}
  local map = { FLOOR, unpack(options.map or {}) }
  local world = t:world { map = map, hz = options.hz, seed = options.seed }
  local hero = world:spawn { weapon = weapon, character = options.character, team = options.team }
  world:step()
  world:events()
  return world, hero
end

---The unread events of one name, each as its subject, reason and detail.
function support.accounts(t, world, name)
  local accounts = {}
  for index, event in ipairs(t:events(world, name)) do
    accounts[index] = { event.subject, event.reason, event.detail }
  end
  return accounts
end

---"action.phase", or nil.
function support.doing(hero, slot)
  local action, phase = hero:action(slot or "upper")
  return action and action .. "." .. phase
end

---Someone to hit, this far ahead of the origin and facing it.
function support.target(world, distance, options)
  options = options or {}
  return world:spawn { at = { options.x or 0, 0, -distance }, yaw = 180, team = options.team }
end

---A wall across the hero's way, whose near face is this far ahead.
function support.wall(distance)
  return { kind = "box", size = { 60, 60, 1 }, at = { 0, 30, -distance - 0.5 } }
end

---A weapon whose `fire` has one effect. Its muzzle is the eye, to keep the geometry plain.
function support.gun(effect)
  return {
    muzzle = { 0, 0, 0 },
    actions = { fire = { on = "fire", phases = { { name = "shot", seconds = 0.01, enter = effect } } } },
  }
end

---The path of a weapon that is not stock.
function support.fixture(name)
  local here = debug.getinfo(1, "S").source:match "^@(.*)/"
  return ("%s/../../../tests/fixtures/weapons/%s.lua"):format(here, name)
end

return support
