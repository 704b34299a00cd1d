-- The calls on `t` that search: for a way, for a broken invariant, and for an interruption that does harm.

---@class yomp.Test
local Test = require "yomp.scenario.test"

---A search is bounded by its own tries, which may be many.
local SEARCH_SECONDS = 120

---Fails unless a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_reach(options)
  self:timeout(SEARCH_SECONDS)
  return require("yomp.reach").expect(self, options, true)
end

---Fails if a search finds a way.
---@param options yomp.ReachOptions
---@return yomp.Reach
function Test:must_not_reach(options)
  self:timeout(SEARCH_SECONDS)
  return require("yomp.reach").expect(self, options, false)
end

---Fails if random input, or the `inputs` given, breaks an invariant.
---@param options? yomp.FuzzOptions
---@return yomp.FuzzReport?
function Test:fuzz(options)
  self:timeout(SEARCH_SECONDS)
  return require("yomp.fuzz").expect(self, options)
end

---Starts every action on every tick of every other.
---@param options? yomp.SweepOptions
---@return yomp.Swept
function Test:sweep_interrupts(options)
  self:timeout(SEARCH_SECONDS)
  return require "yomp.fuzz.sweep"(self, options)
end
