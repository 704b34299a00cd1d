-- Layers: which clips show a character, and where they put its hands and feet.
local yomp = require "yomp"

local function start(t, weapon, input, seconds, options)
  options = options or {}
  local world = t:world { map = options.map }
  local character = { turn = { toward = "view" }, speed = options.speed, layer = options.layer }
  local hero = world:spawn { character = character, weapon = weapon, at = options.at }
  hero:input(input or {})
  world:step((seconds or 1) * 60)
  return world, hero
end

---The weight of each clip that plays, and where each is.
local function playing(hero)
  local weights, clips = {}, {}
  for _, clip in ipairs(hero:clips()) do
    weights[clip.clip], clips[clip.clip] = (weights[clip.clip] or 0) + clip.weight, clip
  end
  return weights, clips
end

local function sole(hero, side)
  return math.min(hero:joint("heel_" .. side).y, hero:joint("ball_" .. side).y)
end

yomp.scenario("a blend space sits at the speeds that were measured from its clips", function(t)
  local rig = yomp.rig "mannequin"
  local walk, jog = rig:measure("walk_f").speed, rig:measure("jog_f").speed
  for speed, share in pairs { [walk] = 0, [(walk + jog) / 2] = 0.5, [jog] = 1 } do
    local _, hero = start(t, "unarmed", { move = { 0, 1 } }, 2, { speed = { jog = speed } })
    t:near(playing(hero).walk_f or 0, 1 - share, 0.001)
    t:near(playing(hero).jog_f or 0, share, 0.001)
  end
end)

yomp.scenario("four directions are blended for a diagonal, and eight are not", function(t)
  local _, hero = start(t, "pistol", { move = { 1, 1 }, crouch = true }, 2)
  t:near(playing(hero).pistol_crouch_f, 0.5, 0.001)
  t:near(playing(hero).pistol_crouch_r, 0.5, 0.001)
  _, hero = start(t, "rifle", { move = { 1, 1 }, crouch = true }, 2)
  t:near(playing(hero).rifle_crouch_fr, 1, 0.001)
end)

yomp.scenario("aiming blends two spaces, and leaves the state and its time alone", function(t)
  local world, hero = start(t, "rifle", { move = { 0, 1 } })
  local since = world.time - hero.state_time
  hero:input { aim = true }
  world:step(9)
  local aimed = 0
  for clip, weight in pairs(playing(hero)) do
    aimed = aimed + (clip:find "^rifle_aim_" and weight or 0)
  end
  t:between(aimed, 0.1, 0.9)
  t:near(world.time - hero.state_time, since)
end)

yomp.scenario("a clip's root motion never reaches the body, forward or played backward", function(t)
  local speed = yomp.rig("mannequin"):measure("walk_f").speed
  local layer = { walk = { clips = "walk_f" }, jog = false }
  for _, way in ipairs { 1, -1 } do
    local world, hero = start(
      t,
      "unarmed",
      { move = { 0, way } },
      2,
      { speed = { jog = speed }, layer = layer }
    )
    local from, hips = hero.position, hero:joint "hips"
    local share = select(2, playing(hero)).walk_f.share
    for _ = 1, 600 do
      world:step(1)
      local now = select(2, playing(hero)).walk_f.share
      t:between((now - share) * way % 1, 0.01, 0.03)
      t:near(hero:joint("hips").z - hips.z, -way * speed / 60, 0.005)
      hips, share = hero:joint "hips", now
    end
    t:near(hero.position.z - from.z, -way * speed * 10, 1e-4)
  end
end)

yomp.scenario("a footstep is raised as each foot comes down, left and right in turn", function(t)
  for _, gait in ipairs { "walk", "sprint" } do
    local world, hero = start(t, "rifle", { move = { 0, 1 }, [gait] = true })
    local feet = ""
    world:events()
    for _ = 1, 120 do
      world:step(1)
      for _, event in ipairs(world:events()) do
        if event.name == "footstep" then
          feet = feet .. event.detail:sub(1, 1)
          local height = sole(hero, feet:sub(-1))
          world:step(2)
          t:near(sole(hero, feet:sub(-1)), 0, 0.005, "two ticks later")
          t:between(height, -0.001, 0.05)
        end
      end
    end
    t:between(#feet, 4, 9)
    t:equal({ feet:find "ll", feet:find "rr" }, {})
  end
end)

yomp.scenario("the feet stay put under a small turn, and come round after a large one", function(t)
  local world, hero = start(t, "pistol")
  local ball = hero:joint "ball_l"
  hero:input { yaw = 30 }
  world:step(60)
  t:equal(hero.state, "idle")
  t:near(hero:joint "ball_l", ball, 0.001)
  hero:input { yaw = 90 }
  world:step(20)
  t:equal({ hero.state, playing(hero).pistol_turn_l90 ~= nil }, { "turn", true })
  world:step(120)
  t:near(hero:joint "ball_l", { ball.z, ball.y, -ball.x }, 0.08)
end)

yomp.scenario("the barrel points along the view, in every stance", function(t)
  local weapon = { extends = "rifle", model = { tip = { 0, 0, -10 } } }
  for _, stance in ipairs { "steady", "crouch", "prone" } do
    for _, view in ipairs { { 0, 0 }, { 40, 25 }, { -30, -15 } } do
      local _, hero = start(t, weapon, { aim = true, [stance] = true, yaw = view[1], pitch = view[2] }, 2.5)
      local yaw, pitch = math.rad(view[1]), math.rad(view[2])
      local ahead = { -math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch) }
      t:near((hero:joint "tip" - hero:joint "hand_r"):unit(), ahead, 0.02, stance)
    end
  end
end)

yomp.scenario("an action's clip is fitted to its length, over crouched legs if need be", function(t)
  local reload = { on = "reload", phases = { { name = "a", seconds = 1 }, { name = "b", seconds = 3 } } }
  local world, hero = start(t, { extends = "pistol", actions = { reload = reload } }, { crouch = true }, 2)
  local hips = hero:joint "hips"
  hero:press "reload"
  world:step(120)
  local clip = select(2, playing(hero)).pistol_reload
  t:equal(clip.body, "upper")
  t:near(clip.share, 0.5, 0.005)
  t:near(hero:joint "hips", hips, 0.02)
end)

yomp.scenario("each kick of a gun that is faster than its clip plays at the clip's own rate", function(t)
  local clip_seconds = yomp.rig("mannequin"):measure("rifle_fire_single").seconds
  for _, seconds in ipairs { 0.01667, 0.02, 0.033, 0.045 } do
    local fire = { on = { hold = "fire" }, phases = { { name = "shot", seconds = seconds } } }
    local world, hero = start(t, { extends = "rifle", actions = { fire = fire } }, { aim = true }, 2)
    hero:input { fire = true }
    world:step(31)
    local shares = {}
    for _, clip in ipairs(hero:clips()) do
      if clip.clip == "rifle_fire_single" and clip.share < 1 then shares[#shares + 1] = clip.share end
    end
    table.sort(shares)
    t:near(#shares, clip_seconds / seconds, 0.5, "kicks under way")
    for index = 2, #shares do
      t:near(shares[index] - shares[index - 1], seconds / clip_seconds, 0.001)
    end
  end
end)

yomp.scenario("the other hand leaves the grip for a reload, and comes back", function(t)
  local world, hero = start(t, "rifle")
  hero.vars.ammo = 1
  hero:press "reload"
  world:step(50)
  t:between((hero:joint "hand_l" - hero:joint "grip"):length(), 0.1, 1)
  world:step(120)
  t:near(hero:joint "hand_l", hero:joint "grip", 0.001)
end)

yomp.scenario("a landing goes deeper with its impact", function(t)
  local function dip(height)
    local world, hero = start(t, "rifle", {}, 0, { at = { 0, height, 0 } })
    local lowest = math.huge
    for _ = 1, 90 do
      world:step(1)
      lowest = math.min(lowest, hero:joint("hips").y)
    end
    return lowest
  end
  t:between(dip(0.3) - dip(3), 0.05, 0.6)
end)

yomp.scenario("it leans into an acceleration", function(t)
  local function head(lean)
    local world = t:world {}
    local hero = world:spawn { character = { extends = "soldier", animation = { lean = lean } } }
    hero:input { move = { 0, 1 } }
    world:step(20)
    return hero:joint("head").z
  end
  t:between(head(0) - head(10), 0.05, 0.2)
end)

yomp.scenario("on a slope each sole lies on it, and the hips sink to the lower", function(t)
  local slope = { { kind = "mesh", vertices = { -9, -3, -9, -9, -3, 9, 9, 3, 0 }, indices = { 1, 2, 3 } } }
  local _, level = start(t, "unarmed", {}, 2)
  local _, hero = start(t, "unarmed", {}, 2, { map = slope, at = { 0, 0.1, 0 } })
  for _, name in ipairs { "heel_l", "ball_l", "heel_r", "ball_r" } do
    t:near(hero:joint(name).y, hero:joint(name).x / 3, 0.002, name)
  end
  t:between(level:joint("hips").y - (hero:joint("hips").y - hero.position.y), 0.04, 0.15)
end)

yomp.scenario("on stairs no sole goes into a step, and the hips ride smoothly", function(t)
  local stairs = { { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } } }
  for step = 1, 40 do
    stairs[step + 1] =
      { kind = "box", size = { 2, 0.36, 0.3 }, at = { 0, (step - 1) * 0.18, -0.85 - 0.3 * step } }
  end
  local world, hero = start(t, "unarmed", { move = { 0, 1 }, walk = true }, 2, { map = stairs })
  local hips, rise = hero:joint("hips").y, nil
  for _ = 1, 180 do
    world:step(1)
    for _, name in ipairs { "heel_l", "ball_l", "heel_r", "ball_r" } do
      local at = hero:joint(name)
      t:between(at.y - 0.18 * math.ceil((-at.z - 1) / 0.3), -0.002, 1, name)
    end
    local now = hero:joint("hips").y - hips
    t:near(now, rise or now, 0.01)
    hips, rise = hips + now, now
  end
end)

yomp.scenario("a blade follows the weapon's tip, so a longer one reaches further", function(t)
  local function hurts(tip, distance)
    local world, hero = start(t, { extends = "knife", model = { tip = tip } })
    local dummy = world:spawn { at = { 0, 0, -distance } }
    hero:press "fire"
    world:step(30)
    return dummy.vars.health < 100
  end
  t:equal({ hurts(nil, 1.2), hurts(nil, 2.2), hurts({ 0, 1.4, 0 }, 2.2) }, { true, false, true })
end)

yomp.scenario("a missing clip, key, socket or joint is named with the nearest", function(t)
  local world, hero = start(t, "rifle")
  local function armed(more)
    more.extends = "rifle"
    return function() world:spawn { weapon = more } end
  end
  t:fails(armed { layer = { idle = { clips = "rifle_idel" } } }, "did you mean 'rifle_idle'?")
  t:fails(armed { layer = { walk = { clips = "rifle_idle" } } }, "no speed to measure")
  t:fails(armed { layer = { crouch_relaod = {} } }, "did you mean 'crouch_reload'?")
  t:fails(armed { model = { holster = "bakc" } }, "did you mean 'back'?")
  t:fails(armed { model = { node = "rifel" } }, "did you mean 'rifle'?")
  t:fails(function() hero:joint "haed" end, "did you mean 'head'?")
  t:fails(function() world:spawn { character = { rig = "manequin" } } end, "did you mean 'mannequin'?")
  t:fails(function() world:spawn({ character = { rig = false } }):joint "head" end, "names no rig")
end)
