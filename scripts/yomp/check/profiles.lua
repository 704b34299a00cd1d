-- Judges a profile. It compiles only as half of a pair, so a fault counts if no partner mends it.

local actions = require "yomp.check.actions"
local core = require "yomp.core"
local events = require "yomp.check.events"
local files = require "yomp.files"
local futile = require "yomp.check.futile"
local loading = require "yomp.check.loading"
local states = require "yomp.check.states"
local targets = require "yomp.check.targets"

local profiles = {}

---@class yomp.Finding: yomp.Problem
---@field rival? table The rule that causes it, if there is one.

---The message is a format for the names of the rule and its rival.
---@alias yomp.Report fun(rule: table, message: string, rival?: table)

local NO_WEAPON = {}

---@param path string
---@return boolean
local function is_stock(path) return path:find "^<stock>/" ~= nil end

---@param list yomp.Problem[]
---@param wanted yomp.Problem
---@return boolean
local function includes(list, wanted)
  for _, each in ipairs(list) do
    if each.path == wanted.path and each.line == wanted.line and each.message == wanted.message then
      return true
    end
  end
  return false
end

---The plainest partner, then those that the folder has a file for.
---@param target yomp.Target
---@return (string|table)[]
local function partners_of(target)
  local kind = target.kind == "weapon" and "characters" or "weapons"
  local partners = { target.kind == "weapon" and "survivor" or NO_WEAPON }
  for _, name in ipairs(core.list(kind, target.dir)) do
    local path = files.join(target.dir, ("profiles/%s/%s.lua"):format(kind, name))
    if name ~= partners[1] and core.path_kind(path) then partners[#partners + 1] = name end
  end
  return partners
end

---A character may listen for what any weapon emits.
---@param target yomp.Target
---@param event string
---@return boolean
local function comes_from_outside(target, event)
  for _, weapon in ipairs(target.kind == "character" and core.list("weapons", target.dir) or {}) do
    local rules = loading.rules(target, weapon)
    if rules and events.may_emit(rules, event) then return true end
  end
  return events.is_sent(target.dir, event)
end

---@param target yomp.Target
---@param rules table
---@return yomp.Finding[]
local function findings_in(target, rules)
  local found = {}
  local function report(rule, message, rival)
    local text = message:format(rule.name, rival and rival.name)
    found[#found + 1] = { path = rule.path, line = rule.line, message = text, rival = rival }
  end
  states.examine(rules, report)
  actions.examine(rules, report)
  futile.examine(target, rules, report)
  events.examine(rules, report, function(event) return comes_from_outside(target, event) end)
  return found
end

---Whether a fault is a name that another partner might have declared.
---@param problem yomp.Problem
---@return boolean
local function lacks_a_name(problem)
  return problem.message:find "^unknown " ~= nil and not problem.message:find "^unknown key"
end

---For a profile that compiles with none of its partners, whose faults are given.
---@param target yomp.Target
---@param faults yomp.Problem[]
---@return yomp.Problem[]
local function explain_failure(target, faults)
  for _, weapon in ipairs(target.kind == "character" and core.list("weapons", target.dir) or {}) do
    if loading.rules(target, weapon) then return {} end
  end
  -- The partner that has a name like the wrong one is the one that was meant.
  for _, fault in ipairs(faults) do
    if fault.path == target.path and fault.message:find "has no clip .*did you mean" then return { fault } end
  end
  for _, fault in ipairs(faults) do
    if fault.path == target.path and not lacks_a_name(fault) then return { fault } end
  end
  if target.kind == "character" or faults[1].path == target.path then return { faults[1] } end
  -- A broken survivor must not hide what is wrong with every weapon.
  local survivor = assert(load(core.stock_text "profiles/characters/survivor.lua" --[[@as string]]))()
  local _, own = loading.rules(target, survivor)
  return { faults[1], own and own.path == target.path and not lacks_a_name(own) and own or nil }
end

---@param target yomp.Target
---@return yomp.Finding[] lasting What holds with every partner.
---@return yomp.Finding[] first What holds with the first.
local function judge(target)
  local first, lasting, faults = nil, nil, {}
  for _, partner in ipairs(partners_of(target)) do
    local rules, fault = loading.rules(target, partner)
    faults[#faults + 1] = fault
    if rules then
      local found, kept = findings_in(target, rules), {}
      for _, finding in ipairs(lasting or found) do
        if includes(found, finding) then kept[#kept + 1] = finding end
      end
      first, lasting = first or found, kept
      if not lasting[1] then break end
    end
  end
  lasting = lasting or explain_failure(target, faults)
  return lasting, first or lasting
end

---A rule that is sound in its own file was broken by this one, which is where the fix belongs.
---@param finding yomp.Finding
---@param target yomp.Target
---@return yomp.Problem?
local function place(finding, target)
  local as_found = { path = finding.path, line = finding.line, message = finding.message }
  if finding.path == target.path or is_stock(target.path) then return as_found end
  if not is_stock(finding.path) then
    local lasting, first = judge(targets.of_file(finding.path))
    if includes(first, finding) then return includes(lasting, finding) and as_found or nil end
  end
  local cause = finding.rival and finding.rival.path and finding.rival or { path = target.path, line = 1 }
  local message = ("%s, at %s:%d"):format(finding.message, finding.path, finding.line)
  return { path = cause.path, line = cause.line, message = message }
end

---@param target yomp.Target
---@return yomp.Problem[]
function profiles.problems(target)
  local problems = {}
  for _, finding in ipairs((judge(target))) do
    problems[#problems + 1] = place(finding, target)
  end
  return problems
end

---The rules of a profile with the given partner, or else with the first that it compiles with.
---@param target yomp.Target
---@param partner? string
---@return table? rules
---@return yomp.Problem?
function profiles.rules(target, partner)
  local first_fault
  for _, each in ipairs(partner and { partner } or partners_of(target)) do
    local rules, fault = loading.rules(target, each)
    if rules then return rules end
    first_fault = first_fault or fault
  end
  return nil, first_fault
end

return profiles
