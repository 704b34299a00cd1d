-- What a change did to each figure of `measure`.

local content = require "yomp.search.content"
local data = require "yomp.diff.data"
local measure = require "yomp.measure"
local yomp = require "yomp"

local figures = {}

---Figures that agree to this many digits are the same: the rest is the rounding of the engine's floats.
local DIGITS = "%.4g"
local SAME_WITHIN = 1e-4

---@class yomp.FigureChange
---@field character string
---@field weapon string
---@field figure string
---@field label string
---@field unit string
---@field old? number Nil for what it cannot do, and math.huge for what never ends.
---@field new? number

---@class yomp.MeasuredPair
---@field character string
---@field weapon string
---@field old table<string, yomp.Curve>
---@field new table<string, yomp.Curve>

---@param old? number
---@param new? number
---@return boolean
local function differs(old, new)
  if not (old and new) or old == math.huge or new == math.huge then return old ~= new end
  return math.abs(new - old) > SAME_WITHIN * math.max(math.abs(old), 1)
end

---@param names string[]
---@return table<string, true>
local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do
    set[name] = true
  end
  return set
end

---@param kind "characters"|"weapons"
---@param candidates string[]
---@param old yomp.Side
---@param new yomp.Side
---@return string[] names Those that both have, with empty hands first.
local function shared(kind, candidates, old, new)
  local before, after, names = set_of(yomp.list(kind, old.dir)), set_of(yomp.list(kind, new.dir)), {}
  for _, name in ipairs(candidates) do
    if before[name] and after[name] then table.insert(names, name == "unarmed" and 1 or #names + 1, name) end
  end
  return names
end

---@param value? number
---@return string
function figures.show(value)
  return not value and "none" or value == math.huge and "endless" or DIGITS:format(value)
end

---@param old yomp.Side
---@param new yomp.Side
---@param options yomp.DiffOptions
---@param note_problem fun(problem: any)
---@return yomp.FigureChange[] changes
---@return yomp.MeasuredPair[] curves Of each character's first weapon with a change.
function figures.compare(old, new, options, note_problem)
  local before, after = content.names("characters", old.dir), content.names("characters", new.dir)
  local characters = shared("characters", data.keys(set_of(before), set_of(after)), old, new)
  local weapons = shared("weapons", yomp.list("weapons", new.dir), old, new)
  local function measured(side, character, weapon)
    local finished, result = pcall(measure.run, { character = character, weapon = weapon, dir = side.dir })
    return finished and result or note_problem(result)
  end
  local function weapons_for(character)
    local kept = {}
    for _, weapon in ipairs(weapons) do
      local never_held = content.is_for_another(weapon, character, new.dir)
        and content.is_for_another(weapon, character, old.dir)
      if not never_held then kept[#kept + 1] = weapon end
    end
    return kept
  end
  local changes, curves = {}, {}
  for _, character in ipairs(options.character and { options.character } or characters) do
    local drawn = false
    for _, weapon in ipairs(options.weapon and { options.weapon } or weapons_for(character)) do
      local was, is, count = measured(old, character, weapon), measured(new, character, weapon), #changes
      for _, figure in ipairs(was and is and measure.FIGURES or {}) do
        local change = { character = character, weapon = weapon, label = figure.label, unit = figure.unit }
        change.figure, change.old, change.new = figure.key, was.figures[figure.key], is.figures[figure.key]
        if differs(change.old, change.new) then table.insert(changes, change) end
      end
      if #changes > count and not drawn then
        drawn = true
        table.insert(curves, { character = character, weapon = weapon, old = was.curves, new = is.curves })
      end
    end
  end
  return changes, curves
end

return figures
