-- Writes a recording as a scenario that makes the same calls, and expects the same ending.

local lua_text = require "yomp.lua_text"
local yomp = require "yomp"

local braces, entry, float, number, quoted =
  lua_text.braces, lua_text.entry, lua_text.float, lua_text.number, lua_text.string

-- A Lua function can have only so many upvalues and constants.
local MOST_NAMED, LINES_IN_A_PART = 40, 4000
local HEX_IN_A_LINE = 100
local AXES = { "move", "yaw", "pitch", "rise", "camera" }

---@class yomp.Promotion
---@field lines string[]
---@field names table<integer, string> By id.
---@field locals string[]
---@field inputs table<integer, table<string, string>> As last written, by id.
---@field open? { id: integer, line: integer, parts: string[], has: table<string, true> } A call of `input`.
---@field states string[] Snapshots from before the recording.
---@field restored table<integer, true> The snapshots that are gone back to.
---@field long boolean

---@param script yomp.Promotion
---@param format string
---@param ... any
local function add(script, format, ...)
  script.lines[#script.lines + 1], script.open = format:format(...), nil
end

---@param script yomp.Promotion
---@param id integer
---@param value string
---@return boolean named
local function bind(script, id, value)
  local named = not script.names[id] and #script.locals < MOST_NAMED
  if named then
    script.names[id] = script.locals[1] and "character_" .. id or "hero"
    script.locals[#script.locals + 1] = script.names[id]
  end
  local format = named and not script.long and "local %s = %s" or "%s = %s"
  if script.names[id] then add(script, format, script.names[id], value) end
  return script.names[id] ~= nil
end

---@param script yomp.Promotion
---@param id integer
---@return string
local function name_of(script, id)
  local found = ("world:character(%d)"):format(id)
  return (script.names[id] or bind(script, id, found)) and script.names[id] or found
end

---@param at yomp.Vector
---@param write fun(number: number): string
---@return string
local function point(at, write) return braces { write(at.x), write(at.y), write(at.z) } end

---A profile that was given as a table is known by its text, which is data.
---@param id string
---@return string
local function profile(id)
  local bare = id:gsub('"[^"]*"', ""):gsub("true", ""):gsub("false", ""):gsub("0x%x+p", "")
  local chunk = id:find "^{" and not bare:find "[^%d{}%[%]=,/-]" and loadstring("return " .. id)
  local read, value = pcall(chunk or error)
  return lua_text.value(read and value or id)
end

---Joins the last call of `input` where that changes nothing.
---@param script yomp.Promotion
---@param id integer
---@param key string
---@param value string
local function give(script, id, key, value)
  local name, open = name_of(script, id), script.open
  if not open or open.id ~= id or open.has[key] then
    open = { id = id, line = #script.lines + 1, parts = {}, has = {} }
  end
  open.has[key], open.parts[#open.parts + 1] = true, entry(key, value)
  script.lines[open.line], script.open = ("%s:input %s"):format(name, braces(open.parts)), open
end

---@param script yomp.Promotion
---@param state string
local function restore_state(script, state)
  script.states[#script.states + 1] = state
  add(script, "world:restore(states[%d])", #script.states)
end

---@type table<string, fun(script: yomp.Promotion, call: table)>
local WRITERS = {}

function WRITERS.spawn(script, call)
  local parts = {}
  for _, option in ipairs {
    { "character", profile(call.profile or ""), '"survivor"' },
    { "weapon", profile(call.weapon), '"unarmed"' },
    { "at", point(call.at, number), "{ 0, 0, 0 }" },
    { "yaw", number(call.yaw), "0" },
    { "team", number(call.team or 0), "0" },
    { "collide", tostring(call.collide), "true" },
    { "pose", tostring(call.pose), "true" },
  } do
    if option[2] ~= option[3] then parts[#parts + 1] = entry(option[1], option[2]) end
  end
  local spawn = "world:spawn " .. braces(parts)
  if not bind(script, call.character, spawn) then add(script, "%s", spawn) end
  script.inputs[call.character] =
    { move = "{ 0, 0 }", yaw = number(call.yaw), pitch = "0", rise = "0", camera = "{ 0, 0, 0 }" }
end

function WRITERS.input(script, call)
  local before = script.inputs[call.character] or {}
  local now = {
    move = braces { float(call.move[1]), float(call.move[2]) },
    yaw = float(call.yaw),
    pitch = float(call.pitch),
    rise = float(call.rise),
    camera = point(call.camera, float),
  }
  script.inputs[call.character], script.open = now, nil
  for _, axis in ipairs(AXES) do
    if now[axis] ~= before[axis] then give(script, call.character, axis, now[axis]) end
  end
end

function WRITERS.hold(script, call) give(script, call.character, call.button or "", tostring(call.down)) end

function WRITERS.set_var(script, call)
  local var = call.var or ""
  local key = lua_text.is_name(var) and "." .. var or "[" .. quoted(var) .. "]"
  add(script, "%s.vars%s = %s", name_of(script, call.character), key, lua_text.value(call.value))
end

function WRITERS.despawn(script, call)
  add(script, "world:despawn(%s)", script.names[call.character] or call.character)
end

function WRITERS.command(script, call)
  local arguments = { call.at and point(call.at, number) or call.velocity and point(call.velocity, float) }
  if arguments[1] and call.rotate then arguments[2] = point(call.rotate, float) end
  if call.verb == "paint" then
    local parts = { call.colour and entry("colour", point(call.colour, float)) }
    parts[#parts + 1] = call.surface and entry("surface", quoted(call.surface))
    arguments[1] = braces(parts)
  end
  add(script, "world:thing(%s):%s(%s)", quoted(call.thing or ""), call.verb, table.concat(arguments, ", "))
end

function WRITERS.snapshot(script, call)
  if script.restored[call.snapshot] then add(script, "saved[%d] = world:snapshot()", call.snapshot) end
end

function WRITERS.restore(script, call)
  script.inputs = {}
  if call.state then return restore_state(script, call.state) end
  add(script, "world:restore(saved[%d])", call.snapshot)
end

function WRITERS.reload(script)
  add(script, "-- Files were changed and reloaded here. This scenario has today's from its start.")
end

---The rest are methods of a character. Each of these gives what follows the method's name.
---@type table<string, fun(call: table, script: yomp.Promotion): string>
local ARGUMENTS = {
  press = function(call) return " " .. quoted(call.button or "") end,
  equip = function(call) return " " .. profile(call.weapon or "") end,
  drop = function(call) return call.weapon and " " .. profile(call.weapon) or "()" end,
  pick_up = function(call) return ("(%d)"):format(call.item or 0) end,
  send = function(call) return " " .. quoted(call.event or "") end,
  apply = function(call) return " " .. quoted(call.modifier or "") end,
  enter = function(call) return " " .. quoted(call.state or "") end,
  teleport = function(call) return " " .. point(call.at, number) end,
  push = function(call) return " " .. point(call.velocity, float) end,
  hurt = function(call, script)
    local attacker = call.attacker and ", " .. name_of(script, call.attacker) or ""
    return ("(%s%s)"):format(number(call.damage), attacker)
  end,
}

---@param script yomp.Promotion
---@param replay yomp.Replay
---@param calls yomp.Call[]
local function write_calls(script, replay, calls)
  local tick = replay.first_tick
  for _, call in ipairs(calls) do
    local is_silent = call.call == "snapshot" and not script.restored[call.snapshot]
    if call.tick > tick and not is_silent then
      add(script, "world:step(%d)", call.tick - tick)
      tick = call.tick
    end
    if WRITERS[call.call] then
      WRITERS[call.call](script, call)
    else
      local name = name_of(script, call.character or 0)
      add(script, "%s:%s%s", name, call.call, ARGUMENTS[call.call](call, script))
    end
  end
  if replay.last_tick > tick then add(script, "world:step(%d)", replay.last_tick - tick) end
end

---@param script yomp.Promotion
---@param world yomp.World At the end of the recording.
local function write_ending(script, world)
  local function millimetres(metres) return number(math.floor(metres * 1000 + 0.5) / 1000) end
  add(script, "\n  -- How the recording ended. Change these to what should happen.")
  add(script, "t:equal(world.tick, %d)", world.tick)
  for _, character in ipairs(world:characters()) do
    local name = name_of(script, character.id)
    add(script, "t:near(%s.position, %s, 0.001)", name, point(character.position, millimetres))
    for _, field in ipairs { "state", "stance", "weapon" } do
      add(script, "t:equal(%s.%s, %s)", name, field, quoted(character[field]))
    end
  end
end

---@param script yomp.Promotion
---@return string
local function body_of(script)
  if not script.long then return "  " .. table.concat(script.lines, "\n  "):gsub("\n  \n", "\n\n") end
  local parts =
    { "  local part" .. (script.locals[1] and ", " or "") .. table.concat(script.locals, ", ") }
  for first = 1, #script.lines, LINES_IN_A_PART do
    local last = math.min(first + LINES_IN_A_PART - 1, #script.lines)
    local lines = table.concat(script.lines, "\n    ", first, last)
    parts[#parts + 1] = ("  function part()\n    %s\n  end\n  part()"):format(lines)
  end
  return table.concat(parts, "\n")
end

---@param states string[]
---@return string
local function text_of_states(states)
  local parts = {
    "\n-- Snapshots from before the recording began. They suit this version of the simulation alone.",
    "local function bytes(hex)",
    '  return (hex:gsub("(%x%x)%s*", function(pair) return string.char(tonumber(pair, 16)) end))',
    "end",
  }
  for index, state in ipairs(states) do
    local hex = state:gsub(".", function(c) return ("%02x"):format(c:byte()) end)
    local lines = hex:gsub(("."):rep(HEX_IN_A_LINE), "%0\n")
    parts[#parts + 1] = ("states[%d] = bytes [[\n%s]]"):format(index, lines)
  end
  return table.concat(parts, "\n") .. "\n"
end

---@param origin { map: string|table, hz: number, seed: integer }
---@return string
local function world_options(origin)
  local parts = { entry("map", lua_text.value(origin.map, "  ")) }
  if origin.hz ~= 60 then parts[#parts + 1] = entry("hz", number(origin.hz)) end
  if origin.seed ~= 1 then parts[#parts + 1] = entry("seed", number(origin.seed)) end
  return braces(parts)
end

---@param path string
---@param options? { name?: string, with?: string, dir?: string }
---@return string scenario
return function(path, options)
  options = options or {}
  local replay = yomp.replay(path, { with = options.with, dir = options.dir })
  local name = options.name or path:match("[^/]*$"):gsub("%.yomprec$", "")
  local origin, calls = replay:origin(), replay:calls()
  ---@type yomp.Promotion
  local script = {
    lines = {},
    names = {},
    locals = {},
    inputs = {},
    states = {},
    restored = {},
    long = #calls > LINES_IN_A_PART,
  }
  for _, call in ipairs(calls) do
    if call.call == "restore" and call.snapshot then script.restored[call.snapshot] = true end
  end
  if origin.state then restore_state(script, origin.state) end
  write_calls(script, replay, calls)
  replay:seek(replay.last_tick)
  write_ending(script, replay.world)
  replay:close()
  return table.concat {
    'local yomp = require "yomp"\n\n',
    script.states[1] and "local states = {}\n\n" or "",
    ("yomp.scenario(%s, function(t)\n"):format(quoted(name)),
    ("  local world = t:world %s\n"):format(world_options(origin)),
    next(script.restored) and "  local saved = {}\n" or "",
    body_of(script),
    "\nend)\n",
    script.states[1] and text_of_states(script.states) or "",
  }
end
