-- One run of the benchmark: its temporary folder, its levels, its progress, and what it has found.

local core = require "yomp.core"
local keys_of = require "yomp.keys_of"
local stopwatch = require "yomp.stopwatch"

---@alias yomp.BenchColumn [string, string, string] A row's key, its heading and its format.
---@alias yomp.BenchRow table<string, any>
---@alias yomp.BenchTable { key: string, title: string, columns: yomp.BenchColumn[], rows: yomp.BenchRow[] }
---@alias yomp.BenchTarget { name: string, value: number, least?: number, most?: number, met: boolean }

---@class yomp.Entrant: yomp.RaceDef
---@field world yomp.World
---@field label string

---@class yomp.Timing: yomp.Race
---@field label string
---@field each_us number For each character-tick, in the quickest run.
---@field tick_ms number
---@field slow_tick_ms number The 99.9th percentile.
---@field hash string

---@class yomp.BenchSession
---@field folder string Stock workloads look for profiles here, so that a user's own have no say.
---@field runs integer
---@field count integer
---@field ticks integer
---@field peer? string
---@field program string
---@field show fun(table: yomp.BenchTable)
---@field progress fun(text: string)
---@field tables yomp.BenchTable[]
---@field targets yomp.BenchTarget[]
---@field yardstick_us? number The peer on the smaller terrain.
---@field private worlds table<string, yomp.World>
---@field private empty table<yomp.World, string>
local Session = {}
Session.__index = Session

local SLOW_SHARE = 0.999
local CELL_SIDE = 0.5

---@param settings table
---@return yomp.BenchSession
function Session.new(settings)
  settings.tables, settings.targets, settings.worlds, settings.empty = {}, {}, {}, {}
  local session = setmetatable(settings, Session)
  for name, base in pairs { runner = "survivor", fighter = "soldier" } do
    local text = ("return { extends = %q, body = { max_slope = 50 } }"):format(base)
    session:write(("profiles/characters/%s.lua"):format(name), text)
  end
  return session
end

---@param name string
---@param text string
---@return string path
function Session:write(name, text)
  local path = self.folder .. "/" .. name
  assert(core.write_file(path, text, true))
  return path
end

---@param cells integer To a side.
---@return string
local function terrain_text(cells)
  local sin, cos, lines = math.sin, math.cos, {}
  for index = 0, (cells + 1) * (cells + 1) - 1 do
    local x, z = index % (cells + 1) * CELL_SIDE, math.floor(index / (cells + 1)) * CELL_SIDE
    local y = 2 * sin(0.11 * x) * cos(0.13 * z) + 0.5 * sin(0.47 * x + 0.31 * z)
    lines[#lines + 1] = ("v %.1f %.6f %.1f"):format(x, y + 0.1 * sin(1.7 * x) * sin(1.3 * z), z)
  end
  for index = 0, cells * cells - 1 do
    local near = 1 + index + math.floor(index / cells)
    lines[#lines + 1] = ("f %d %d %d %d"):format(near, near + cells + 1, near + cells + 2, near + 1)
  end
  return table.concat(lines, "\n")
end

-- The larger terrain has ten times the area, to within 0.1%.
local TERRAINS = { terrain_100k = 224, terrain_1M = 708 }

---@param name string
---@return string? path Nil for one of Recast's that is not under YOMP_ASSETS.
function Session:level_path(name)
  local assets = os.getenv "YOMP_ASSETS"
  local path = ("%s/%s.obj"):format(
    TERRAINS[name] and self.folder or ("%s/levels/recast"):format(assets),
    name
  )
  if core.path_kind(path) then return path end
  return TERRAINS[name] and self:write(name .. ".obj", terrain_text(TERRAINS[name])) or nil
end

---@param name string
---@param threads? integer
---@return yomp.World
function Session:level(name, threads)
  local key = name .. (threads or 1)
  if not self.worlds[key] then
    self.progress("loading " .. name)
    self.worlds[key] = core.world { map = self:level_path(name), dir = self.folder, threads = threads }
  end
  return self.worlds[key]
end

---A flat square, with any other entries of a map.
---@param side number
---@param others? table[]
---@return yomp.World
function Session:floor(side, others)
  local map = others or {}
  local corners = { 0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0 }
  map[#map + 1] = { kind = "mesh", vertices = corners, indices = { 1, 2, 3, 1, 3, 4 } }
  return core.world { map = map, dir = self.folder }
end

---Runs one crowd once, from an empty world, and leaves it there.
---@param entrant table
---@param changes? table
---@return yomp.Race
function Session:run(entrant, changes)
  local world, def = entrant.world, { count = self.count, ticks = self.ticks, character = "runner" }
  for _, given in ipairs { entrant, changes or {} } do
    for _, key in ipairs(keys_of(given)) do
      def[key] = given[key]
    end
  end
  self.empty[world] = self.empty[world] or world:snapshot()
  world:restore(self.empty[world])
  return stopwatch.crowd(world, def)
end

---Every run does the same work on the same tick, so the least time of each tick leaves out the machine's
---hiccups and keeps the engine's.
---@param races yomp.Race[]
---@param count integer
---@return yomp.Timing
local function summarise(races, count)
  local timing = races[1] --[[@as yomp.Timing]]
  local quickest, least = math.huge, {}
  for _, race in ipairs(races) do
    local sum = 0
    for tick, seconds in ipairs(race.ticks) do
      sum, least[tick] = sum + seconds, math.min(least[tick] or math.huge, seconds)
    end
    quickest = math.min(quickest, sum / #least)
  end
  table.sort(least)
  timing.each_us, timing.tick_ms = 1e6 * quickest / count, 1e3 * quickest
  timing.slow_tick_ms = 1e3 * least[math.ceil(SLOW_SHARE * #least)]
  return timing
end

---The entrants take turns, so that the machine's moods fall on all alike.
---@param entrants table[] Each is a yomp.Entrant, in which `count` and `ticks` may be left out.
---@return yomp.Timing[]
function Session:race(entrants)
  local races, hashes, timings = {}, {}, {}
  for run = 1, self.runs do
    for index, entrant in ipairs(entrants) do
      self.progress(("%s, run %d of %d"):format(entrant.label, run, self.runs))
      races[index] = races[index] or {}
      races[index][run] = self:run(entrant)
      hashes[index] = entrant.world:hash()
    end
  end
  for index, entrant in ipairs(entrants) do
    timings[index] = summarise(races[index], entrant.count or self.count)
    timings[index].label, timings[index].hash = entrant.label, hashes[index]
  end
  return timings
end

---Keeps those parts of the rows that the columns name.
---@param key string
---@param title string
---@param columns yomp.BenchColumn[]
---@param rows yomp.BenchRow[]
function Session:report(key, title, columns, rows)
  local kept = {}
  for index, row in ipairs(rows) do
    kept[index] = {}
    for _, column in ipairs(columns) do
      kept[index][column[1]] = row[column[1]]
    end
  end
  table.insert(self.tables, { key = key, title = title, columns = columns, rows = kept })
  self.show(self.tables[#self.tables])
end

---@param name string
---@param value number
---@param bounds { least?: number, most?: number }
function Session:judge(name, value, bounds)
  local met = value >= (bounds.least or value) and value <= (bounds.most or value)
  table.insert(
    self.targets,
    { name = name, value = value, least = bounds.least, most = bounds.most, met = met }
  )
end

return Session
