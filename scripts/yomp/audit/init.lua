-- Puts a character through its cases with each weapon, and measures what the eye would object to.

local Stage = require "yomp.audit.stage"
local cases = require "yomp.audit.cases"
local figures = require "yomp.audit.figures"

local audit = {}

---In m/s². A joint that steady clips keep stiller than this is still allowed to move as a falling thing does.
local GENTLE = 9.81

---@class yomp.AuditFigure
---@field key string
---@field limit number The default.
---@field unit string Of the report, which `scale` turns it into.
---@field scale number
---@field help string

---@type yomp.AuditFigure[]
audit.FIGURES = {
  { key = "slide", limit = 1, unit = "cm", scale = 100, help = "how far a foot may slide in one step" },
  { key = "sink", limit = 2, unit = "cm", scale = 100, help = "how far a joint may go into the ground" },
  { key = "hover", limit = 2, unit = "cm", scale = 100, help = "how far a foot may stay above the ground" },
  { key = "grip", limit = 1, unit = "cm", scale = 100, help = "how far the other hand may be from its grip" },
  { key = "pop", limit = 2, unit = "x", scale = 1, help = "a joint's acceleration over its steady one" },
}

---@class yomp.Reading
---@field value number In the figure's unit.
---@field joint? string
---@field seconds? number From the case's cue.
---@field failed boolean

---@class yomp.CaseResult
---@field name string
---@field kind string
---@field row string
---@field readings table<string, yomp.Reading>

---@class yomp.LayerResult
---@field character string
---@field weapon string
---@field rig string
---@field cases yomp.CaseResult[]
---@field fallbacks string[]
---@field unreached string[] Actions that could not be started.
---@field steady table<string, number> Each joint's largest acceleration in the steady cases.
---@field failures integer

---@class yomp.AuditOptions
---@field character string|table
---@field weapons string[] Each is also swapped to each other.
---@field filter? string
---@field limits? table<string, number>
---@field dir? string

---Those with this very name, or else with it in theirs.
---@param all yomp.Case[]
---@param filter? string
---@return yomp.Case[]
function audit.choose(all, filter)
  local chosen = {}
  for _, case in ipairs(all) do
    if case.name == filter then return { case } end
    if case.name:find(filter or "", 1, true) then chosen[#chosen + 1] = case end
  end
  return chosen
end

---The weapons that one is swapped to: the others, or with none empty hands.
---@param weapon string
---@param weapons string[]
---@return string[]
function audit.partners(weapon, weapons)
  local others = {}
  for _, other in ipairs(#weapons > 1 and weapons or { "unarmed" }) do
    if other ~= weapon then others[#others + 1] = other end
  end
  return others
end

---@param stage yomp.Stage
---@param case yomp.Case
---@return yomp.Frame[]?
local function record(stage, case)
  local frames, has_own_movement = {}, case.kind == "action" or case.kind == "swap"
  local possible = stage:play(case, function(hero)
    local frame = hero:pose() --[[@as yomp.Frame]]
    frame.position, frame.facing = hero.position, hero.facing
    frame.clips = has_own_movement and hero:clips() or nil
    frames[#frames + 1] = frame
  end)
  return possible and frames or nil
end

---@param ... table<string, number>
---@return table<string, number>
local function largest_of(...)
  local largest = setmetatable({}, { __index = function() return GENTLE end })
  for _, usual in ipairs { ... } do
    for name, value in pairs(usual) do
      largest[name] = math.max(largest[name], value)
    end
  end
  return largest
end

---@class yomp.Layer One weapon's part in an audit.
---@field stage yomp.Stage
---@field cases yomp.Case[]
---@field results table<yomp.Case, yomp.CaseResult|false>
---@field own table<yomp.Case, table<string, number>> The accelerations of a case's own clips.
---@field steady? table<string, number>

---@class yomp.Audit
---@field options yomp.AuditOptions
---@field layers table<string, yomp.Layer>
local Audit = {}
Audit.__index = Audit

---@param weapon string
---@return yomp.Layer
function Audit:layer(weapon)
  if not self.layers[weapon] then
    local stage = Stage.open(self.options.character, weapon, self.options.dir)
    local all = cases.list(stage, audit.partners(weapon, self.options.weapons))
    self.layers[weapon] = { stage = stage, cases = all, results = {}, own = {} }
  end
  return self.layers[weapon]
end

---Each joint's largest acceleration in all of a layer's steady cases, whichever the filter chose.
---@param weapon string
---@return table<string, number>
function Audit:steady(weapon)
  local layer = self:layer(weapon)
  for _, case in ipairs(layer.cases) do
    if cases.is_steady(case) then self:result(weapon, case) end
  end
  return layer.steady
end

---@param weapon string
---@param case yomp.Case
---@param frames yomp.Frame[]
---@return table<string, yomp.Peak?>
function Audit:measure(weapon, case, frames)
  local layer = self:layer(weapon)
  local accelerations = figures.accelerations(frames, layer.stage.world.hz)
  local peaks = { sink = figures.sink(frames), grip = figures.grip(frames) }
  if cases.is_steady(case) then
    layer.steady = layer.steady or {}
    figures.learn(layer.steady, frames, accelerations)
    -- A crawl drags its feet.
    if layer.stage.hero.stance ~= "prone" then
      peaks.slide, peaks.hover = figures.slide(frames), figures.hover(frames)
    end
  else
    local own = {}
    if frames[1].clips then figures.learn(own, frames, accelerations) end
    layer.own[case] = own
    local at_rest = case.at_rest and self:result(weapon, case.at_rest) and layer.own[case.at_rest] or {}
    local usual = largest_of(self:steady(weapon), self:steady(case.other or weapon), own, at_rest)
    peaks.pop = figures.pop(frames, accelerations, usual)
  end
  return peaks
end

---@param weapon string
---@param case yomp.Case
---@return yomp.CaseResult|false result False if the character cannot do it.
function Audit:result(weapon, case)
  local layer = self:layer(weapon)
  if layer.results[case] ~= nil then return layer.results[case] end
  local frames = record(layer.stage, case)
  layer.results[case] = false
  if not frames then return false end

  local peaks, readings = self:measure(weapon, case, frames), {}
  for _, figure in ipairs(audit.FIGURES) do
    local peak, limit = peaks[figure.key], (self.options.limits or {})[figure.key] or figure.limit
    readings[figure.key] = peak and {
      value = peak.value * figure.scale,
      joint = peak.joint,
      seconds = peak.frame and layer.stage:seconds_at(peak.frame),
      failed = peak.value * figure.scale > limit,
    }
  end
  layer.results[case] = { name = case.name, kind = case.kind, row = case.row, readings = readings }
  return layer.results[case]
end

---@param weapon string
---@return yomp.LayerResult
function Audit:run(weapon)
  local layer = self:layer(weapon)
  local results, unreached, reached, failures = {}, {}, {}, 0
  local chosen = audit.choose(layer.cases, self.options.filter)
  for _, case in ipairs(chosen) do
    local result = self:result(weapon, case)
    results[#results + 1], reached[case.row] = result or nil, reached[case.row] or result
    for _, reading in pairs(result and result.readings or {}) do
      failures = failures + (reading.failed and 1 or 0)
    end
  end
  for _, case in ipairs(chosen) do
    if case.kind == "action" and not reached[case.row] then
      unreached[#unreached + 1], reached[case.row] = case.row, true
    end
  end
  local steady = results[1] and self:steady(weapon) or {}
  layer.stage:restart()
  local character = self.options.character
  return {
    character = type(character) == "string" and character or layer.stage.hero.character,
    weapon = weapon,
    rig = layer.stage.hero.rig,
    cases = results,
    fallbacks = layer.stage.hero:fallbacks(),
    unreached = unreached,
    steady = steady,
    failures = failures,
  }
end

---@param options yomp.AuditOptions
---@return yomp.LayerResult[]
function audit.run(options)
  local running, results = setmetatable({ options = options, layers = {} }, Audit), {}
  for index, weapon in ipairs(options.weapons) do
    results[index] = running:run(weapon)
  end
  for _, layer in pairs(running.layers) do
    layer.stage:close()
  end
  return results
end

return audit
