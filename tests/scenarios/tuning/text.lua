-- The editing of a profile's text, byte by byte.
local edit = require "yomp.tuning.edit"
local random_stream = require "yomp.search.random"
local yomp = require "yomp"

local JOG = { "speed", "jog" }

yomp.scenario("a literal is replaced where it stands, whatever surrounds it", function(t)
  for _, text in ipairs {
    "return { speed = { jog = @ } }",
    "return{speed={jog=@}}",
    "-- jog = 1\nreturn {\n\tspeed = { walk = 1; jog\t=  @ ; }, -- jog = 2 }\n};",
    "return { name = 'speed = { jog = 1 }', [ [[x]] ] = [=[}]=], speed = { ['jog'] = --[[ 1 ]] @ } }",
    "return { on_tick = function() local jog, speed = 1, { jog = 2 } return speed end, speed = { jog = @ } }",
    "return { other = { speed = { jog = 1 } }, speed = ({ jog = @ }) }",
    "local speeds = { jog = @ }\nlocal profile = { speed = speeds }\nreturn profile",
  } do
    for _, old in ipairs { "4", "-4.50", "1e-3", "0x10", ".5", "false", '"fast"' } do
      t:equal({ edit.set(text:gsub("@", old), JOG, "7") }, { text:gsub("@", "7"), old, false }, text)
    end
  end
end)

yomp.scenario("a new entry is written in the manner of its neighbours", function(t)
  for _, case in ipairs {
    { "return {}", "return { speed = { jog = 7 } }" },
    { "return { speed = { } }", "return { speed = { jog = 7 } }" },
    { "return { speed = { walk = 1 } }", "return { speed = { walk = 1, jog = 7 } }" },
    { "return { speed = { walk = 1; } }", "return { speed = { walk = 1; jog = 7; } }" },
    { "return {\n}", "return {\n  speed = { jog = 7 },\n}" },
    { "return {\n\ta = 1, -- why\n}\n", "return {\n\ta = 1, -- why\n\tspeed = { jog = 7 },\n}\n" },
    { "return {\r\n    a = 1 -- why\r\n}", "return {\r\n    a = 1, -- why\r\n    speed = { jog = 7 }\r\n}" },
    { "return {\r a = 1,\r}", "return {\r a = 1,\r speed = { jog = 7 },\r}" },
    { "return {\n  speed = {\n    walk = 1,\n  },\n}",
      "return {\n  speed = {\n    walk = 1,\n    jog = 7,\n  },\n}" },
  } do
    t:equal(edit.set(case[1], JOG, "7"), case[2])
  end
  t:equal(edit.set("return {}", { "vars", "end", "max" }, "7"), 'return { vars = { ["end"] = { max = 7 } } }')
end)

yomp.scenario("an expression is kept as a comment, and a table that code makes is left alone", function(t)
  t:equal({ edit.set("return { speed = { jog = a[b[1]] * 2 } }", JOG, "7") },
    { "return { speed = { jog = 7 --[=[ was a[b[1]] * 2 ]=] } }", "a[b[1]] * 2", true })
  t:equal(edit.set("return { speed = faster { jog = 1 } }", JOG, "7"), nil)
  t:equal(edit.set("return make()", JOG, "7"), nil)
end)

yomp.scenario("a vector changes only in the parts that differ", function(t)
  t:equal(edit.set("return { at = {1.0, --[[up]] 2,3} }", { "at" }, "{ 1, 5, 3 }"),
    "return { at = {1.0, --[[up]] 5,3} }")
end)

local NAMES = { "speed", "jog", "a", "b2", "_c" }
local GAPS = { "", " ", " ", "\t", "\n", "\n  ", " -- jog = 1, }\n", " --[[ { ]] ", "--[==[\n]] a = 2 ]==]" }
local DECOYS = { '"}, jog = 1"', "'\\'{'", "[[\n, a = 3 ]]", "(1 + 2)",
  "#{ 1, 2 }", "(function(a, b) return 1 end)()" }

---Random source, with "@" before and after each number, whose keys go in `numbers`,
---as each table's do in `tables`.
local function write_table(random, keys, numbers, tables)
  local function gap() return random:pick(GAPS) end
  local parts, items = {}, 0
  tables[#tables + 1] = keys
  for _, name in ipairs(NAMES) do
    if random:chance(0.6) then
      local key, written =
        name, random:pick { "%s", '["%s"]', "[ '%s' ]" }:format(name) .. gap() .. "=" .. gap()
      if random:chance(0.2) then
        items = items + 1
        key, written = items, ""
      end
      local inner = { unpack(keys) }
      inner[#inner + 1] = key
      if #keys < 3 and random:chance(0.4) then
        written = written .. write_table(random, inner, numbers, tables)
      elseif random:chance(0.3) then
        written = written .. random:pick(DECOYS)
      else
        numbers[#numbers + 1] = inner
        written = ("%s@%s@"):format(written, random:pick { "1", "2.50", "-3", "4e+2" })
      end
      parts[#parts + 1] = gap() .. written .. gap()
    end
  end
  local separator = random:pick { ",", ";" }
  return "{" .. table.concat(parts, separator)
    .. (parts[1] and random:chance(0.5) and separator or "") .. gap() .. "}"
end

local function keeps_every_byte(old, new)
  local at = 0
  for index = 1, #old do
    at = new:find(old:sub(index, index), at + 1, true)
    if not at then return false end
  end
  return true
end

yomp.scenario("in random text, a change touches one literal and an addition only adds", function(t)
  for seed = 1, 150 do
    local random, numbers, tables = random_stream(seed), {}, {}
    local ending = random:pick { "\n", "\r\n" }
    local marked = ("\nreturn " .. write_table(random, {}, numbers, tables)):gsub("\n", ending)
    local text = marked:gsub("@", "")
    if numbers[1] then
      local chosen, seen = random:pick(numbers), 0
      local wanted = marked:gsub("@(.-)@", function(number)
        seen = seen + 1
        return numbers[seen] == chosen and "77" or number
      end)
      t:equal(edit.set(text, chosen, "77"), wanted, "seed " .. seed)
    end

    local keys, wanted = random:pick(tables), assert(load(text))()
    local holder = wanted
    for _, key in ipairs(keys) do
      holder = holder[key]
    end
    holder.new, keys[#keys + 1] = { value = 77 }, "new"
    keys[#keys + 1] = "value"
    local added = edit.set(text, keys, "77")
    t:equal(assert(load(added))(), wanted, "seed " .. seed)
    t:ok(keeps_every_byte(text, added) and not added:gsub(ending, ""):find "[\r\n]", "seed " .. seed)
  end
end)
