-- What the vocabulary's calls take: a character or a world, a time, and a condition.

local core = require "yomp.core"
local explain = require "yomp.scenario.explain"
local keys_of = require "yomp.keys_of"
local show = require("yomp.scenario.values").show

local subjects = {}

---The share of a tick by which a time may pass a whole number of them, and still be rounding.
local ROUNDING = 1e-6

local MATHS = { abs = math.abs, min = math.min, max = math.max, floor = math.floor, sqrt = math.sqrt }

---@alias yomp.Subject yomp.Character|yomp.World

---@param who any
---@return yomp.World world
---@return yomp.Character? hero
function subjects.resolve(who)
  local registry, kind = debug.getregistry(), debug.getmetatable(who)
  if kind == registry["yomp.World"] then return who end
  if kind == registry["yomp.Character"] then return who.world, who end
  local found = kind == registry["yomp.Thing"] and "a thing: give its world, and a function as the condition"
  error(("the first argument must be a character or a world, not %s"):format(found or show(who)), 0)
end

---@param who any
---@return yomp.Character
function subjects.character(who)
  return select(2, subjects.resolve(who)) or error("the first argument must be a character, not a world", 0)
end

---The fewest ticks that last this long.
---@param world yomp.World
---@param seconds any
---@return integer
function subjects.ticks(world, seconds)
  if type(seconds) ~= "number" or not (seconds >= 0 and seconds < math.huge) then
    error(("a time must be a number of seconds from 0 up, not %s"):format(show(seconds)), 0)
  end
  return math.ceil(seconds * world.hz - ROUNDING)
end

---@class yomp.Predicate
---@field text string
---@field holds fun(): any
---@field account fun(): string What its terms are now, as lines to follow a message.

---@param who yomp.Subject
---@param hero? yomp.Character
---@param name string
---@return any
local function term_of(who, hero, name)
  local value = MATHS[name] or hero and hero.vars[name]
  if value ~= nil then return value end
  local known, field = pcall(function() return who[name] end)
  if known then return field end
  local is_fact, fact = pcall(function() return assert(hero).facts[name] end)
  if is_fact then return fact end
  local names = {}
  for index, var in ipairs(hero and hero:rules().vars or {}) do
    names[index] = var.name
  end
  for _, each in ipairs(hero and core.fields().facts or {}) do
    names[#names + 1] = each.name
  end
  local among_names, nearest = core.hint(name, names), " %(did you mean [^)]*%)"
  local hint = among_names:match(nearest) or tostring(field):match(nearest) or among_names
  error(("unknown name '%s' in a condition%s"):format(name, hint), 0)
end

---@param who yomp.Subject
---@param text string
---@return yomp.Predicate
local function compile(who, text)
  local _, hero = subjects.resolve(who)
  local read = {}
  local terms = setmetatable({}, {
    __index = function(_, name)
      read[name] = true
      return term_of(who, hero, name)
    end,
  })
  local holds, problem = load("return " .. text, "=condition", "t", terms)
  if not holds then
    error(("the condition %s is not Lua: %s"):format(show(text), tostring(problem):match ":%d+: (.*)"), 0)
  end
  local function account()
    local names, parts, lines = keys_of(read), {}, {}
    table.sort(names)
    for _, name in ipairs(names) do
      local value = term_of(who, hero, name)
      if type(value) ~= "function" and type(value) ~= "userdata" then
        parts[#parts + 1] = ("%s = %s"):format(name, show(value))
      end
    end
    lines[1] = parts[1] and "\n  " .. table.concat(parts, ", ") or ""
    for name in text:gmatch "==%s*['\"]([^'\"]+)" do
      local why = hero and explain.wanted(hero, name)
      lines[#lines + 1] = why and "\n" .. why
    end
    return table.concat(lines)
  end
  return { text = text, holds = holds, account = account }
end

---@param who yomp.Subject
---@param condition string|function An expression over the subject's fields, vars and facts, or a function.
---@return yomp.Predicate
function subjects.condition(who, condition)
  if type(condition) == "string" then return compile(who, condition) end
  if type(condition) ~= "function" then
    error(("a condition must be a string or a function, not %s"):format(show(condition)), 0)
  end
  return {
    text = ("the condition at line %d"):format(debug.getinfo(condition, "S").linedefined),
    holds = function() return condition(who) end,
    account = function() return "" end,
  }
end

return subjects
