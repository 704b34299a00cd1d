-- The states, transitions and phases that no scenario reached.

local core = require "yomp.core"
local files = require "yomp.files"
local keys_of = require "yomp.keys_of"

local coverage = {}

local KINDS = { "state", "transition", "phase" }

---@alias yomp.Tally table<string, yomp.Covered>

---A rule that many profiles inherit counts once, where it is written.
---@param tally yomp.Tally
---@param rules table<any, yomp.Covered>
function coverage.add(tally, rules)
  for _, index in ipairs(keys_of(rules)) do
    local rule = rules[index]
    local key = table.concat({ rule.path, rule.line, rule.kind, rule.name }, "\0")
    if rule.reached or not tally[key] then tally[key] = rule end
  end
end

---The folder's own profiles, whether or not a scenario uses them; or else the stock ones.
---@param dir string
---@return table[] spawns
local function profiles_of(dir)
  local all, own = {}, {}
  for _, kind in ipairs { "character", "weapon" } do
    for _, name in ipairs(core.list(kind .. "s", dir)) do
      local is_own = core.path_kind(files.join(dir, ("profiles/%ss/%s.lua"):format(kind, name)))
      all[#all + 1], own[#own + 1] = { [kind] = name }, is_own and { [kind] = name } or nil
    end
  end
  return own[1] and own or all
end

---@param tally yomp.Tally
---@param dir string
---@return string prefix Of the files that count: the folder's, unless all their rules are inherited.
local function prefix_of(tally, dir)
  local own = files.join(dir, "profiles/")
  for _, key in ipairs(keys_of(tally)) do
    if key:sub(1, #own) == own then return own end
  end
  return "<stock>/"
end

---@class yomp.Coverage
---@field totals table<string, { reached: integer, all: integer }> By kind.
---@field never_reached { kind: string, name: string, file: string, line: integer }[]

---@param tally yomp.Tally From the scenarios. It is added to.
---@param dir string
---@return yomp.Coverage
function coverage.summarise(tally, dir)
  local world = core.world { map = {}, dir = dir }
  for _, spawn in ipairs(profiles_of(dir)) do
    -- A weapon may load only with a certain character, and is then known from the scenarios alone.
    pcall(world.spawn, world, spawn)
  end
  local unused = core.coverage(world)
  world:close()
  for _, rule in ipairs(unused) do
    rule.reached = false
  end
  coverage.add(tally, unused)
  local prefix = prefix_of(tally, dir)
  local summary, keys = { totals = {}, never_reached = {} }, keys_of(tally)
  for _, kind in ipairs(KINDS) do
    summary.totals[kind] = { reached = 0, all = 0 }
  end
  table.sort(keys, function(a, b)
    local first, second = tally[a], tally[b]
    if first.path == second.path and first.line ~= second.line then return first.line < second.line end
    return a < b
  end)
  for _, key in ipairs(keys) do
    local rule = tally[key]
    if rule.path:sub(1, #prefix) == prefix then
      local total = summary.totals[rule.kind]
      total.all, total.reached = total.all + 1, total.reached + (rule.reached and 1 or 0)
      local row = { kind = rule.kind, name = rule.name, file = rule.path, line = rule.line }
      if not rule.reached then table.insert(summary.never_reached, row) end
    end
  end
  return summary
end

---@param summary yomp.Coverage
---@return string
function coverage.as_text(summary)
  local lines, totals = {}, {}
  for index, rule in ipairs(summary.never_reached) do
    lines[index] = ("%s:%d: the %s %s was never reached\n"):format(rule.file, rule.line, rule.kind, rule.name)
  end
  for index, kind in ipairs(KINDS) do
    totals[index] = ("%d of %d %ss"):format(summary.totals[kind].reached, summary.totals[kind].all, kind)
  end
  return ("%sreached %s\n"):format(table.concat(lines), table.concat(totals, ", "))
end

return coverage
