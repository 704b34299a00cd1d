-- A pool, walls, ledges and a rail, and the cases that cross them. They are for the eye.

local traversals = {}

local STONE = { 0.36, 0.5, 0.68 }
---Metres: from the start to the row of obstacles, between two of them, and from each to its marker.
local BEHIND, APART, RUN_UP = 220, 40, 1.5
local WIDTH, DEPTH = 1.6, 8
---Seconds: the most spent waiting for anything, for a stroke to settle, and watched afterward.
local PATIENCE, SETTLING, AFTERMATH = 5, 0.6, 0.35

---To be added to the stage's map.
traversals.MAP = {}

---It faces its marker, along +Z.
---@param name string
---@param entry table
---@param start number[] From the foot of its face.
local function place(name, entry, start)
  local x = APART * (#traversals.MAP / 2 - 3)
  entry.kind, entry.colour = entry.kind or "box", not entry.kind and STONE or nil
  entry.at = { x, entry.size[2] / 2, BEHIND - entry.size[3] / 2 }
  table.insert(traversals.MAP, entry)
  table.insert(traversals.MAP, { kind = "marker", name = name, at = { x, start[2], BEHIND + start[3] } })
end

place("pool", { kind = "water", size = { APART / 2, DEPTH, APART } }, { 0, DEPTH - 1.3, -RUN_UP })
place("wall", { size = { 2 * WIDTH, 30, 1 } }, { 0, 15, 0.5 })
place("high ledge", { size = { WIDTH, 2.1, 2 } }, { 0, 0, RUN_UP })
place("low ledge", { size = { WIDTH, 1.1, 2 } }, { 0, 0, RUN_UP })
place("rail", { size = { WIDTH, 1, 0.2 } }, { 0, 0, RUN_UP })

---@param marker string
---@param state string
---@param input table
---@param seconds number
---@return fun(stage: yomp.Stage): boolean
local function keep_on(marker, state, input, seconds)
  return function(stage)
    stage.hero:teleport(marker)
    stage.hero:input { climb = state == "climb", move = { 0, state == "climb" and 1 or 0 } }
    if not stage:run(PATIENCE, function(hero) return hero.state == state end) then return false end
    stage.hero:input { climb = state == "climb", move = input.move or { 0, 0 }, rise = input.rise }
    stage:run(SETTLING)
    stage:watch()
    stage:run(seconds)
    return true
  end
end

---@param marker string
---@param state string
---@return fun(stage: yomp.Stage): boolean
local function get_over(marker, state)
  return function(stage)
    stage.hero:teleport(marker)
    stage.hero:input { climb = true, move = { 0, 1 } }
    if not stage:run(PATIENCE, function(hero) return hero.state == state end) then return false end
    stage.hero:input { climb = false, move = { 0, 0 } }
    stage:watch()
    stage:run(PATIENCE, function(hero) return hero.state ~= state end)
    stage:run(AFTERMATH)
    return true
  end
end

---@return yomp.Case[]
function traversals.cases()
  local found = {}
  local function add(name, play)
    found[#found + 1] = { kind = "traversal", row = "traversal", name = name, play = play }
  end
  add("tread water", keep_on("pool", "swim", {}, 1.6))
  add("swim forward", keep_on("pool", "swim", { move = { 0, 1 } }, 0.9))
  add("dive", keep_on("pool", "swim", { move = { 0, 1 }, rise = -1 }, 0.9))
  add("hang on wall", keep_on("wall", "climb", {}, 1))
  add("climb up", keep_on("wall", "climb", { move = { 0, 0.4 } }, 0.6))
  add("climb down", keep_on("wall", "climb", { move = { 0, -0.4 } }, 0.6))
  add("climb right", keep_on("wall", "climb", { move = { 0.25, 0 } }, 0.6))
  add("mantle high", get_over("high ledge", "mantle"))
  add("mantle low", get_over("low ledge", "mantle"))
  add("vault", get_over("rail", "vault"))
  return found
end

return traversals
