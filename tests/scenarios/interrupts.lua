-- Whatever cuts into a stock action, on whichever tick, loses no ammunition and leaves nothing stuck.
local core = require "yomp.core"
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

local WEAPONS = { "unarmed", "pistol", "rifle", "knife", "shotgun", "bow", "grenade" }
local SUPPLIES = { -- of the weapons that have no reserve
  unarmed = { "stims" }, knife = { "stims" }, bow = { "ammo", "stims" }, grenade = { "ammo", "stims" },
}
local HZ = 20
local HOLD = 8 -- ticks that a button stays down
local MAP = {
  { kind = "box", size = { 200, 1, 200 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "lever", at = { 0, 1, -1 } },
}

-- What sets off the actions that need more than their button.
local CAUSES = {
  flinch = function(hero) hero:hurt(1) end,
  die = function(hero) hero:hurt(1000) end,
  switch = function(hero) hero:equip(hero.weapon == "knife" and "unarmed" or "knife") end,
  air_stop = function(hero) hero:teleport(hero.position + { 0, 1, 0 }) end,
  clear = function(hero) hero.vars.jammed = true end,
}

local function button_of(action) return action.on.press or action.on.hold end

local function cue(hero, action)
  if CAUSES[action.name] then CAUSES[action.name](hero) end
  if button_of(action) then
    hero:input { [button_of(action)] = true }
    hero:press(button_of(action))
  end
end

local function let_go(hero, action)
  if button_of(action) then hero:input { [button_of(action)] = false } end
end

local function is_running(hero, action) return hero:action(action.slot) == action.name end

local function is_busy(hero) return hero:action "upper" or hero:action "full" or not hero.grounded end

local function make_ready(hero)
  hero:input { aim = true }
  if hero.vars.reserve then hero.vars.ammo, hero.vars.fire_mode = hero.vars.ammo - 2, 2 end
end

local function spawn(world, weapon)
  local hero = world:spawn { weapon = weapon, team = 1, collide = false }
  make_ready(hero)
  return hero
end

---Runs the first tick of an action. A later link of a combo is pressed for until it comes.
local function begin(t, hero, action)
  cue(hero, action)
  hero.world:step()
  for _ = 1, action.after[1] and HZ or 0 do
    if is_running(hero, action) then break end
    cue(hero, action)
    hero.world:step()
  end
  t:ok(is_running(hero, action) or action.name == "blink", action.name .. " starts") -- a blink takes no time
end

local function held(hero) return (hero.vars.ammo or 0) + (hero.vars.reserve or 0) + hero.vars.stims end

---By character, the rounds and stims used since events were last read.
local function spent(world)
  local counts = setmetatable({}, { __index = function() return 0 end })
  for _, event in ipairs(world:events()) do
    if event.name == "shot" or event.name == "thrown" or event.name == "used" then
      counts[event.character] = counts[event.character] + 1
    end
  end
  return counts
end

---Waits until all are idle, with the weapon that they began with and no stim at work.
local function settle(t, world, heroes, weapon)
  local deadline, boosted = world.tick + 12 * HZ, false
  repeat
    t:ok(world.tick < deadline, "every slot comes free")
    world:step(HZ / 2)
    local busy = world:projectiles()[1]
    for _, hero in ipairs(heroes) do
      busy = busy or is_busy(hero) or hero.weapon ~= weapon
      boosted = boosted or hero.vars.stims < 2
      if hero.weapon ~= weapon then hero:equip(weapon) end
    end
  until not busy
  if boosted then world:step(8 * HZ) end
end

---How each moves, turns, aims and jumps: a stuck lock, tag or modifier would show in one of these.
local function probe(world, heroes)
  local found = {}
  for _, hero in ipairs(heroes) do
    hero.vars.stamina = 100
    hero:input { move = { 0, 1 }, yaw = 10 }
  end
  world:step()
  for index, hero in ipairs(heroes) do
    found[index] = ("%.3f %.1f %s %s"):format(hero.speed, hero.facing, hero.aiming, next(hero.tags))
    hero:press "jump"
  end
  world:step(2)
  for index, hero in ipairs(heroes) do
    found[index] = ("%s %.3f"):format(found[index], hero.velocity.y)
  end
  return found
end

---A world, an idle hero, and what is known of it: its snapshot, actions, supplies and a probe's result.
local function prepare(t, weapon, dir)
  local world = t:world { map = MAP, hz = HZ, dir = dir }
  local hero = spawn(world, weapon)
  world:step()
  local idle, stock = world:snapshot(), held(hero)
  local free = probe(world, { hero })[1]
  world:restore(idle)
  return world, hero, { idle = idle, actions = hero:rules().actions, stock = stock, free = free }
end

for _, weapon in ipairs(WEAPONS) do
  yomp.scenario(weapon .. ": any action may come on any tick of any other", function(t)
    local swept = t:sweep_interrupts {
      weapon = weapon, hz = HZ, patience = 12, prepare = make_ready,
      supplies = SUPPLIES[weapon] or { "ammo", "reserve", "stims" }, spent_by = { "shot", "thrown", "used" },
    }
    t:equal({ swept.unstarted, swept.lasting }, { {}, {} })
  end)

  yomp.scenario(weapon .. ": a restore at any tick of any pair replays to the same hash", function(t)
    local world, hero, known = prepare(t, weapon)
    local second_comes, ends = 3, 2 * HZ
    for _, first in ipairs(known.actions) do
      for _, second in ipairs(known.actions) do
        local function play_from(tick)
          if tick <= second_comes then
            world:step(second_comes - tick)
            let_go(hero, first)
            cue(hero, second)
          end
          world:step(ends - math.max(tick, second_comes))
        end
        world:restore(known.idle)
        begin(t, hero, first)
        local moments = {}
        for tick = 1, ends - 1 do
          moments[tick] = world:snapshot()
          if tick == second_comes then
            let_go(hero, first)
            cue(hero, second)
          end
          world:step()
        end
        local hash = world:hash()
        for tick, moment in ipairs(moments) do
          world:restore(moment)
          play_from(tick)
          t:equal(world:hash(), hash, ("%s, then %s, from tick %d"):format(first.name, second.name, tick))
        end
        world:events()
      end
    end
  end)
end

-- Each changes every `action` of every `profile`, and says which of them should go on through the reload.
local REMOVE = "if #name %% 2 == %d then profile.actions[name] = nil end"
  .. " action.after = nil for _, phase in ipairs(action.phases) do phase.cancel = nil end"
local EDITS = {
  { what = "a changed comment", code = "-- changed", keeps = function() return true end },
  { what = "changed timing", keeps = function() return true end,
    code = "for _, phase in ipairs(action.phases) do phase.seconds = 0.07 end" },
  { what = "renamed phases", keeps = function() return false end,
    code = "for _, phase in ipairs(action.phases) do phase.name = phase.name .. '_2' end" },
  { what = "half the actions gone", code = REMOVE:format(0),
    keeps = function(name) return #name % 2 == 1 end },
  { what = "the other half gone", code = REMOVE:format(1),
    keeps = function(name) return #name % 2 == 0 end },
}

local function write_profiles(folder, code)
  local edited = "local profile = (function()\n%s\nend)()\n"
    .. "for name, action in pairs(profile.actions) do action = action or { phases = {} }\n%s\nend\n"
    .. "return profile\n"
  for _, name in ipairs { "survivor", unpack(WEAPONS) } do
    local path = ("profiles/%s/%s.lua"):format(name == "survivor" and "characters" or "weapons", name)
    folder:write(path, edited:format(core.stock_text(path), code))
  end
end

---Starts heroes one after another, so that in the end there is one on every tick of every action.
local function fill_with_heroes(t, world, weapon, actions)
  local heroes, causes = {}, {}
  for _ = 1, 3 * HZ do
    for index, hero in ipairs(heroes) do
      local action, age = causes[index], math.floor((#heroes - index) / #actions) + 1
      if age == HOLD then let_go(hero, action) end
      if action.after[1] and age < HZ and not is_running(hero, action) then hero:press(button_of(action)) end
    end
    for _, action in ipairs(actions) do
      heroes[#heroes + 1], causes[#heroes + 1] = spawn(world, weapon), action
      cue(heroes[#heroes], action)
    end
    world:step()
  end
  local busy, seen = {}, {}
  for index, hero in ipairs(heroes) do
    let_go(hero, causes[index])
    local name, phase = hero:action(causes[index].slot)
    if name then
      busy[#busy + 1], seen[name .. "." .. phase] = hero, true
    else
      world:despawn(hero)
    end
  end
  for _, action in ipairs(actions) do
    for _, phase in ipairs(action.phases) do
      local name = action.name .. "." .. phase.name
      local instant = name == "blink.blink" or (name == "switch.holster" and weapon == "unarmed")
      t:ok(seen[name] or instant, name .. " is under way")
    end
  end
  return busy
end

for _, weapon in ipairs(WEAPONS) do
  scratch.scenario(weapon .. ": a reload of the profiles in any phase is safe", function(t, folder)
    for _, edit in ipairs(EDITS) do
      write_profiles(folder, "")
      local world, _, known = prepare(t, weapon, folder.dir)
      local heroes, before = fill_with_heroes(t, world, weapon, known.actions), {}
      for index, hero in ipairs(heroes) do
        local slot = hero:action "full" and "full" or "upper"
        before[index] = { slot = slot, hero:action(slot) }
      end
      write_profiles(folder, edit.code)
      assert(world:reload())
      for index, hero in ipairs(heroes) do
        local was = before[index]
        t:equal({ slot = was.slot, hero:action(was.slot) }, edit.keeps(was[1]) and was or { slot = was.slot })
      end
      settle(t, world, heroes, weapon)
      local gone = spent(world)
      for index, found in ipairs(probe(world, heroes)) do
        local label = ("%s in %s.%s"):format(edit.what, unpack(before[index]))
        t:equal(held(heroes[index]) + gone[heroes[index].id], known.stock, label)
        t:equal(found, known.free, label)
      end
    end
  end)
end
