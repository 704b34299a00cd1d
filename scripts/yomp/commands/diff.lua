local core = require "yomp.core"
local diff = require "yomp.diff"
local page = require "yomp.diff.page"
local reports = require "yomp.diff.reports"
local shared = require "yomp.runner.options"
local sides = require "yomp.diff.sides"
local yomp = require "yomp"

---@param list? string With commas between.
---@return table<string, true>? parts
---@return string? problem
local function parts_of(list)
  local parts, all = {}, table.concat(diff.PARTS, ",")
  for part in ((list or all) .. ","):gmatch "([^,]*)," do
    if not ("," .. all .. ","):find("," .. part .. ",", 1, true) then
      return nil, ("--only takes some of %s, not '%s'%s"):format(all, part, core.hint(part, diff.PARTS))
    end
    parts[part] = true
  end
  return parts
end

---@type yomp.Command
return {
  usage = "[OLD [NEW]]",
  summary = "Show what a change did to figures, scenarios and routes, between folders or git revisions.",
  example = "yomp diff main --html feel.html",
  most = 2,
  options = {
    { name = "markdown", help = "report as Markdown, for a pull request" },
    { name = "json", help = "report as JSON" },
    { name = "html", value = "FILE", help = "also write a page, with old and new curves overlaid" },
    { name = "only", value = "PARTS", help = "some of fields,figures,scenarios,routes" },
    { name = "character", value = "NAME", help = "measure only this one" },
    { name = "weapon", value = "NAME", help = "measure only with this one" },
    { name = "map", value = "NAME", help = "search only this one's routes" },
    shared.FILTER,
    shared.JOBS,
    shared.TIMEOUT,
    { name = "exit-code", help = "exit with 1 if anything differs" },
  },
  run = function(arguments, options)
    if options.json and options.markdown then return 2, "choose one of --json and --markdown" end
    local plan, problem = shared.plan(options, yomp.dir)
    local parts, objection = parts_of(options.only)
    if not (plan and parts) then return 2, problem or objection end
    local result = sides.with_scratch(function(scratch)
      local old, new = sides.open(arguments, yomp.dir, scratch)
      return diff.compare(old, new, {
        parts = parts,
        plan = plan,
        scratch = scratch,
        character = options.character,
        weapon = options.weapon,
        map = options.map,
        trails = options.html ~= nil,
      })
    end)
    io.write(reports[options.json and "json" or options.markdown and "markdown" or "text"](result))
    if options.html then assert(core.write_file(options.html, page(result), true)) end
    if result.problems[1] then return 1, table.concat(result.problems, "\n") end
    return options["exit-code"] and diff.has_changes(result) and 1 or 0
  end,
}
