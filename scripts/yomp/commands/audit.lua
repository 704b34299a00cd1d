local audit = require "yomp.audit"
local content = require "yomp.search.content"
local json = require "yomp.json"
local report = require "yomp.audit.report"
local sheets = require "yomp.audit.sheets"
local yomp = require "yomp"

---@param options table<string, any>
---@return table<string, number>? limits
---@return string? problem
local function limits_from(options)
  local limits = {}
  for _, figure in ipairs(audit.FIGURES) do
    local limit = tonumber(options[figure.key] or figure.limit)
    if not (limit and limit >= 0) then
      return nil, ("--%s must be a number, 0 or more, not '%s'"):format(figure.key, options[figure.key])
    end
    limits[figure.key] = limit
  end
  return limits
end

---@param filter? string
---@return integer status
---@return string problem
local function nothing_chosen(filter)
  return 1, ("no case that the character can do has '%s' in its name; --cases lists them"):format(filter)
end

---@param wanted yomp.AuditOptions
---@param options table<string, any>
---@return integer status
---@return string? problem
local function draw_sheets(wanted, options)
  local studio, paths = require("yomp.view").studio(), {}
  sheets.draw(studio, wanted, options.sheet, function(path)
    paths[#paths + 1] = path
    if not options.json then print(path) end
  end)
  studio:close()
  if not paths[1] then return nothing_chosen(wanted.filter) end
  if options.json then print(json.encode { sheets = paths }) end
  return 0
end

---@param wanted yomp.AuditOptions
---@param options table<string, any>
---@return integer status
---@return string? problem
local function measure(wanted, options)
  local layers, cases, failures = audit.run(wanted), 0, 0
  for _, layer in ipairs(layers) do
    cases, failures = cases + #layer.cases, failures + layer.failures
  end
  if cases == 0 then return nothing_chosen(wanted.filter) end
  local each = options.cases or wanted.filter ~= nil
  io.write(options.json and report.json(layers, wanted.limits) or report.text(layers, each))
  return failures > 0 and 1 or 0
end

---@type yomp.Option[]
local OPTIONS = {
  { name = "character", value = "NAME", help = "who to audit (survivor)" },
  { name = "weapon", value = "NAME", help = "only with this weapon" },
  { name = "filter", value = "TEXT", help = "only the case of this name, or those with it in theirs" },
  { name = "cases", help = "list every case, not the worst of each kind" },
  { name = "json", help = "report as JSON" },
  { name = "sheet", value = "FOLDER", help = "draw contact sheets there, in place of the report" },
}
for _, figure in ipairs(audit.FIGURES) do
  OPTIONS[#OPTIONS + 1] = {
    name = figure.key,
    value = figure.unit == "cm" and "LENGTH" or "RATIO",
    help = ("%s (%g %s)"):format(figure.help, figure.limit, figure.unit),
  }
end

---@type yomp.Command
return {
  usage = "[CHARACTER]",
  summary = "Check a character's animation for sliding feet, loose grips and pops, or draw it on sheets.",
  example = 'yomp audit --weapon rifle --sheet sheets --filter "jog forward"',
  options = OPTIONS,
  most = 1,
  run = function(arguments, options)
    local limits, problem = limits_from(options)
    if not limits then return 2, problem end
    if arguments[1] and options.character then return 2, "name the character once" end
    if options.sheet == "" then return 2, "--sheet needs a FOLDER" end
    local character = arguments[1] or options.character or "survivor"
    local wanted = {
      character = character,
      weapons = options.weapon and { options.weapon } or content.weapons_for(character, yomp.list "weapons"),
      filter = options.filter,
      limits = limits,
    }
    if character:lower():find "%.lua$" or character:find "/" then
      return 2, "give the character by name, and its folder with --dir"
    end
    return (options.sheet and draw_sheets or measure)(wanted, options)
  end,
}
