-- Compiles a profile or a map, ready for the engine to run within its limits.

local environment = require "yomp.sandbox.environment"
local scan = require "yomp.sandbox.scan"

---@param text string
---@param globals table
---@return function
local function compile(text, globals)
  local chunk, problem = load(text, "=profile", "t", globals)
  return chunk or error(problem, 0)
end

---@param text string
---@param exact_maths table<string, function>
---@param is_map boolean
---@return function chunk
---@return table<table, table> places The lines of each table's keys, filled in as the chunk runs.
---@return fun(hooks: function[]) seal
return function(text, exact_maths, is_map)
  local globals = environment.new(exact_maths)
  compile(text, globals)
  local rewritten, constructors = scan(text)
  local places = setmetatable({}, { __mode = "k" })
  globals.math.randomseed(1)

  -- A name with its quotes left off is an unset global, and its key would silently vanish.
  local unset = {}
  setmetatable(globals, {
    __index = function(_, name) unset[debug.getinfo(2, "l").currentline] = name end,
  })
  local function refuse_vanished_keys(made, lines)
    for key, line in pairs(lines) do
      if unset[line] and made[key] == nil and type(key) == "string" then
        local advice = "is not defined (if it is a name, put it in quotes)"
        error(string.format("profile:%d: '%s' %s", line, unset[line], advice), 0)
      end
    end
  end

  local notes_new_keys = {
    __newindex = function(object, key, value)
      rawset(object, key, value)
      if type(key) == "string" then places[object][key] = debug.getinfo(2, "l").currentline end
    end,
  }

  function globals.__at(number, made)
    local lines = constructors[number]
    if next(unset) then refuse_vanished_keys(made, lines) end
    places[made] = lines
    -- A map may append a million numbers, which must not each cost a call.
    return is_map and made or setmetatable(made, notes_new_keys)
  end

  local function seal(hooks)
    function globals.__at(_, made) return made end
    setmetatable(globals, nil)
    require "yomp.sandbox.seal"(hooks, globals)
  end
  return compile(rewritten, globals), places, seal
end
