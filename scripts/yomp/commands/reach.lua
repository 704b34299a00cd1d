local content = require "yomp.search.content"
local json = require "yomp.json"
local reach = require "yomp.reach"

local PASSED_ON = { "character", "weapon", "hz", "within", "seconds", "tries", "seed" }

---@param text? string
---@return string[]?
local function words_of(text)
  local words = {}
  for word in (text or ""):gmatch "[^,%s]+" do
    words[#words + 1] = word
  end
  return text and words
end

---@param map? string
---@param problems string[]
---@return yomp.DeclaredRoute[]
local function declared_routes(map, problems)
  local routes = {}
  for _, name in ipairs(map and { map } or content.names "maps") do
    local loaded, found = pcall(reach.declared, name)
    if not loaded then problems[#problems + 1] = content.plain(found) end
    for _, route in ipairs(loaded and found or {}) do
      routes[#routes + 1] = route
    end
  end
  return routes
end

---@param route table
---@param options table<string, any>
local function apply_options(route, options)
  for _, key in ipairs(PASSED_ON) do
    route[key] = options[key] or route[key]
  end
  route.buttons, route.without = words_of(options.buttons) or route.buttons, words_of(options.without)
  local words = route.name and { route.map, route.name } or { route.map, route.from, route.to }
  if options.keep then route.recording = content.file_for(options.keep, words, ".yomprec") end
  if not route.name and not options.keep then route.recording = options.out or "reach.yomprec" end
end

---@param route table
---@param result table
---@return table entry Of the report.
local function entry_for(route, result)
  for _, key in ipairs { "map", "name", "from", "to", "reachable" } do
    result[key] = route[key]
  end
  result.character, result.weapon = route.character or "survivor", route.weapon or "unarmed"
  result.ok = result.found == route.reachable
  return result
end

---@param entry table
local function show(entry)
  local ends = ("%s to %s"):format(entry.from, entry.to)
  if entry.name then
    local rule = entry.reachable and "must reach" or "must not reach"
    print(("  %s  %s: %s (%s, %s)"):format(entry.ok and "ok  " or "FAIL", entry.map, entry.name, ends, rule))
    print("        " .. entry.message)
  else
    print(("%s: %s"):format(ends, entry.message))
  end
  if entry.recording then print(("%swrote %s"):format(entry.name and "        " or "", entry.recording)) end
  io.stdout:flush()
end

---@param routes table[]
---@param options table<string, any>
---@param problems string[]
---@return table report
local function search_all(routes, options, problems)
  local report = { passed = 0, failed = 0, routes = {} }
  for _, route in ipairs(routes) do
    apply_options(route, options)
    local place = route.name and ("%s:%d: "):format(route.path, route.line) or ""
    local searched, result = pcall(reach.search, route)
    local entry = searched and entry_for(route, result)
    if not entry then
      local problem = content.plain(result)
      problems[#problems + 1] = problem:find "^[^\n]-:%d+: " and problem or place .. problem
    elseif route.name and not entry.ok then
      local fault = route.reachable and "%s%s: %s" or "%s%s must not be reachable, but was %s"
      problems[#problems + 1] = fault:format(place, route.name, entry.message)
    end
    local count = entry and entry.ok and "passed" or "failed"
    report[count], report.routes[#report.routes + 1] = report[count] + 1, entry or nil
    if entry and not options.json then show(entry) end
  end
  return report
end

---@type yomp.Command
return {
  usage = "[MAP [FROM TO]]",
  summary = "Search real inputs for a way between two markers, or check the routes that maps declare.",
  example = "yomp reach gym leap far_side --buttons sprint,jump",
  most = 3,
  options = {
    { name = "from", value = "MARKER", help = "the same as FROM" },
    { name = "to", value = "MARKER", help = "the same as TO" },
    { name = "character", value = "NAME", help = "who tries (survivor)" },
    { name = "weapon", value = "NAME", help = "with what in hand (unarmed)" },
    { name = "buttons", value = "A,B", help = "try only these (all that can move the character)" },
    { name = "without", value = "A,B", help = "never try these" },
    { name = "within", value = "METRES", help = "how near the feet must come (0.5)" },
    { name = "seconds", value = "TIME", help = "the longest that a way may take (120)" },
    { name = "tries", value = "COUNT", help = "moves to try before giving up (5000)" },
    { name = "seed", value = "NUMBER", help = "another gives another search (1)" },
    { name = "hz", value = "RATE", help = "ticks a second (60)" },
    { name = "out", value = "FILE", help = "the recording of the way from FROM to TO (reach.yomprec)" },
    { name = "keep", value = "FOLDER", help = "record every way that is found, there" },
    { name = "json", help = "report as JSON" },
  },
  run = function(arguments, options)
    local objection = content.read_numbers(options, reach.OPTIONS)
    if objection then return 2, objection end
    local map, from, to = arguments[1], arguments[2] or options.from, arguments[3] or options.to
    if (from or to) and not (map and from and to) then return 2, "a search needs a map and two markers" end
    if options.out and (options.keep or not from) then
      return 2, "--out is for one search; --keep for many"
    end
    local problems = {}
    local routes = from and { { map = map, from = from, to = to, reachable = true } }
      or declared_routes(map, problems)
    if not routes[1] and not problems[1] then
      return 1,
        ("%s: name two markers, or add `routes`"):format(
          map and ("'%s' declares no route"):format(map) or "no map declares a route"
        )
    end
    local report = search_all(routes, options, problems)
    if options.json then
      print(json.encode(report))
    elseif not from then
      print(("%d passed, %d failed"):format(report.passed, report.failed))
    end
    return (problems[1] or report.failed > 0) and 1 or 0, problems[1] and table.concat(problems, "\n")
  end,
}
