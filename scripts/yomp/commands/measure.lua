local content = require "yomp.search.content"
local core = require "yomp.core"
local files = require "yomp.files"
local json = require "yomp.json"
local measure = require "yomp.measure"
local plot = require "yomp.measure.plot"
local wording = require "yomp.wording"
local yomp = require "yomp"

---@return string[] names The folder's own, or else the stock ones.
local function default_characters()
  local all, own = yomp.list "characters", {}
  for _, name in ipairs(all) do
    local path = files.join(yomp.dir, ("profiles/characters/%s.lua"):format(name))
    if core.path_kind(path) then own[#own + 1] = name end
  end
  return own[1] and own or all
end

---@return string[] names With empty hands first, for the others to be compared with.
local function default_weapons()
  local names = { "unarmed" }
  for _, name in ipairs(yomp.list "weapons") do
    if name ~= names[1] then names[#names + 1] = name end
  end
  return names
end

---One faulty profile does not hide the figures of the others.
---@param characters string[]
---@param weapons string[]
---@param chosen boolean The user named the weapons, so none is left out.
---@param hz number
---@return yomp.Measurement[] results
---@return string? problems
local function measure_all(characters, weapons, chosen, hz)
  local results, problems, seen = {}, {}, {}
  for _, character in ipairs(characters) do
    for _, weapon in ipairs(chosen and weapons or content.weapons_for(character, weapons)) do
      local measured, result = pcall(measure.run, { character = character, weapon = weapon, hz = hz })
      if measured then
        results[#results + 1] = result
      elseif not seen[result] then
        seen[result] = true
        problems[#problems + 1] = tostring(result):gsub("^<stock>/scripts/[^:]*:%d+: ", "")
      end
    end
  end
  return results, problems[1] and table.concat(problems, "\n")
end

---@param title string
---@param columns yomp.Measurement[]
---@param heading "character"|"weapon"
---@return string
local function tabulate(title, columns, heading)
  local left = math.max(wording.width(title), 23)
  local lines = { wording.padded(title, left) }
  for row, figure in ipairs(measure.FIGURES) do
    lines[row + 1] = ("  %-17s %-3s"):format(figure.label, figure.unit) .. (" "):rep(left - 23)
  end
  for _, column in ipairs(columns) do
    local cells, width = { column[heading] }, math.max(wording.width(column[heading]), 6)
    for row, figure in ipairs(measure.FIGURES) do
      local value = column.figures[figure.key] or math.huge
      cells[row + 1] = value < math.huge and (figure.unit == "s" and "%.3f" or "%.2f"):format(value) or "-"
      width = math.max(width, #cells[row + 1])
    end
    for row, cell in ipairs(cells) do
      lines[row] = lines[row] .. (" "):rep(2 + width - wording.width(cell)) .. cell
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---A table for each value of `title`, with a column for each value of `heading`.
---@param results yomp.Measurement[]
---@param title "character"|"weapon"
---@param heading "character"|"weapon"
---@return string
local function as_text(results, title, heading)
  local tables, columns = {}, {}
  for index, result in ipairs(results) do
    columns[#columns + 1] = result
    if index == #results or results[index + 1][title] ~= result[title] then
      tables[#tables + 1], columns = tabulate(result[title], columns, heading), {}
    end
  end
  return table.concat(tables, "\n")
end

---@param results yomp.Measurement[]
---@param hz number
---@return string
local function as_json(results, hz)
  local rows = {}
  for index, result in ipairs(results) do
    ---@type table<string, string|number>
    local row = { character = result.character, weapon = result.weapon }
    for _, figure in ipairs(measure.FIGURES) do
      local value = result.figures[figure.key]
      -- The engine's floats hold no more digits than these. Infinity is written as null.
      row[figure.key] = value and tonumber(("%.6g"):format(value)) or math.huge
    end
    rows[index] = row
  end
  return json.encode { hz = hz, measurements = rows } .. "\n"
end

---A line for each character with the first weapon; or, of only one character, for each weapon.
---@param results yomp.Measurement[]
---@param heading "character"|"weapon"
---@return string
local function as_svg(results, heading)
  local series = {}
  for _, result in ipairs(results) do
    if heading == "weapon" or result.weapon == results[1].weapon then
      series[#series + 1] = { label = result[heading], curves = result.curves }
    end
  end
  return plot.svg(series)
end

---@type yomp.Command
return {
  usage = "[CHARACTER...]",
  summary = "Put the feel of characters in numbers: speeds, stops, turns and jumps, with each weapon.",
  example = "yomp measure soldier heavy --weapon rifle --svg feel.svg",
  options = {
    { name = "character", value = "NAME", help = "who to measure (your own characters, or the stock ones)" },
    { name = "weapon", value = "NAME", help = "only with this weapon" },
    { name = "hz", value = "RATE", help = "ticks a second (60)" },
    { name = "svg", value = "FILE", help = "plot speed against time, and the jump's arc" },
    { name = "json", help = "report as JSON" },
  },
  run = function(arguments, options)
    local hz = tonumber(options.hz or 60)
    if not hz then return 2, ("--hz must be a number, not '%s'"):format(options.hz) end
    local possible, objection = pcall(core.world, { map = {}, hz = hz })
    if not possible then return 2, tostring(objection) end
    arguments[#arguments + 1] = options.character
    local characters = arguments[1] and arguments or default_characters()
    local weapons = options.weapon and { options.weapon } or default_weapons()
    local results, problems = measure_all(characters, weapons, options.weapon ~= nil, hz)
    if options.json then
      io.write(as_json(results, hz))
    elseif options.weapon then
      io.write(as_text(results, "weapon", "character"))
    else
      io.write(as_text(results, "character", "weapon"))
    end
    if options.svg and results[1] then
      local heading = #characters == 1 and #weapons > 1 and "weapon" or "character"
      assert(core.write_file(options.svg, as_svg(results, heading), true))
    end
    return problems and 1 or 0, problems
  end,
}
