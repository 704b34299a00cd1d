-- The calls on `t` that search: for a way, for a broken invariant, and for an interruption that does harm.

local keys_of = require "yomp.keys_of"

---@class yomp.Test
local Test = require "yomp.scenario.test"

---A search is bounded by its own tries, which may be many.
local SEARCH_SECONDS = 120

---Allows the time, and adds the case's values to the options.
---@param t yomp.Test
---@param options any
---@param except? string A key that this search does not take.
---@return any
local function prepare(t, options, except)
  t:timeout(SEARCH_SECONDS)
  if options ~= nil and type(options) ~= "table" then return options end -- for the search to refuse
  local all = {}
  for _, key in ipairs { "map", "hz", "seed", "character", "weapon" } do
    if key ~= except then all[key] = t.case[key] end
  end
  for _, key in ipairs(keys_of(options or {})) do
    all[key] = options[key]
  end
  return all
end

---Fails unless a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_reach(options) return require("yomp.reach").expect(self, prepare(self, options), true) end

---Fails if a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_not_reach(options)
  return require("yomp.reach").expect(self, prepare(self, options), false)
end

---Fails if random input, or the `inputs` given, breaks an invariant.
---@param options? yomp.FuzzOptions
---@return yomp.FuzzReport?
function Test:fuzz(options) return require("yomp.fuzz").expect(self, prepare(self, options)) end

---Starts every action on every tick of every other.
---@param options? yomp.SweepOptions
---@return yomp.Swept
function Test:sweep_interrupts(options)
  return require "yomp.fuzz.sweep"(self, prepare(self, options, "seed"))
end
