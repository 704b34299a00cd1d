-- The `yomp` module. docs/scripts.md describes it.

local core = require "yomp.core"
local scenario = require "yomp.scenario"

require "yomp.bots"

---@class yomp.Module
---@field version string
---@field dir string The user's folder, for a world that names none. `--dir` sets it.
---@field vector fun(x: number|yomp.Point, y?: number, z?: number): yomp.Vector
---@field fields fun(): table The field tables, which the reference is made from.
local yomp = {
  version = core.version,
  vector = require "yomp.vector",
  fields = core.fields,
  dir = ".",
}

---Declares a scenario, for `yomp test` to run. A table of cases may come before the function.
---@param name string A sentence about behaviour.
---@param body fun(t: yomp.Test, case: table)
---@overload fun(name: string, cases: table, body: fun(t: yomp.Test, case: table))
function yomp.scenario(name, body, ...) return scenario.declare(name, body --[[@as table]], ...) end

---@param options? yomp.WorldOptions
---@return yomp.World
function yomp.world(options)
  if options ~= nil and type(options) ~= "table" then error("yomp.world takes a table of options", 2) end
  local given = { dir = yomp.dir }
  for key, value in pairs(options or {}) do
    given[key] = value
  end
  return core.world(given)
end

---Opens a recording at its first tick.
---@param path string
---@param options? yomp.ReplayOptions
---@return yomp.Replay
function yomp.replay(path, options)
  if options ~= nil and type(options) ~= "table" then error("yomp.replay takes a table of options", 2) end
  local given = { dir = yomp.dir }
  for key, value in pairs(options or {}) do
    given[key] = value
  end
  return core.replay(path, given)
end

---A server and its clients in one process, over a seeded simulated link.
---@param options? yomp.SessionOptions
---@return yomp.Session
function yomp.session(options) return require("yomp.net.session").new(options) end

---Serves a world over UDP.
---@param world yomp.World
---@param options? yomp.ServerOptions
---@return yomp.Server
function yomp.server(world, options) return require("yomp.net.server").new(world, options) end

---Joins a server.
---@param options? yomp.ClientOptions
---@return yomp.Client
function yomp.client(options) return require("yomp.net.client").new(options) end

---A glTF or GLB file, from the user's folder or the stock.
---@param path string
---@param options? { dir?: string, clip_files?: string[] }
---@return yomp.Model
function yomp.model(path, options) return core.model(path, yomp.dir, options) end

---A rig by itself, to measure its clips.
---@param rig string|table A name, or a profile.
---@param dir? string
---@return yomp.Rig
function yomp.rig(rig, dir) return core.rig(rig, dir or yomp.dir) end

---The names in the user's folder and the stock content, sorted.
---@param kind "characters"|"weapons"|"maps"|"rigs"
---@param dir? string
---@return string[]
function yomp.list(kind, dir) return core.list(kind, dir or yomp.dir) end

return yomp
