-- A client, with a world of its own.

local core = require "yomp.core"
local sort_options = require "yomp.net.options"

---@class yomp.Link
---@field delay? number Seconds, one way.
---@field jitter? number
---@field loss? number
---@field duplication? number
---@field reordering? number

---@class yomp.ClientOptions
---@field address? string
---@field secret? string
---@field dir? string
---@field map? string|table For a server whose map is not in its folder.
---@field character? string
---@field weapon? string
---@field accept_profiles? boolean
---@field pose? boolean
---@field interpolation? number
---@field buffer? integer
---@field timeout? number
---@field desync_path? string
---@field link? yomp.Link
---@field seed? integer

---@class yomp.Client
---@field world yomp.World
---@field hero yomp.Character Predicted; nil while it has none.
---@field vars table<string, any> The server's.
---@field phase "joining"|"playing"|"waiting"|"reconnecting"|"ended"
---@field message? string Why it waits or has ended.
---@field desync? string
---@field player integer
---@field smoothing yomp.Vector
---@field view_tick number
---@field round_trip number
---@field loss number
---@field bytes_received integer
---@field bytes_sent integer
---@field corrections integer
---@field rollbacks integer
---@field resyncs integer
---@field discarded integer
---@field last_correction? { tick: integer, field: string, here: string, server: string }
---@field closed boolean
---@field core any
local Client = {}

---Passes wall time.
---@param seconds number
---@return integer ticks
---@return number blend
function Client:advance(seconds) return self.core:advance(seconds) end

---Replaces its simulated link. What is left out is perfect.
---@param link yomp.Link
function Client:link(link) self.core:set_link(link) end

---Tells the server, and leaves the world as it is.
function Client:close()
  self.closed = true
  self.core:close()
end

local meta = {}

---@param self yomp.Client
---@param key string
function meta.__index(self, key)
  if rawget(self, "closed") and not Client[key] then return key == "phase" and "ended" or nil end
  if key == "hero" then return self.world:character(self.core.hero_id) end
  return Client[key] or self.core[key]
end

local client = {}

client.KEYS = { "secret", "accept_profiles", "pose", "interpolation", "buffer", "desync_path" }

---@param world yomp.World
---@param options table For the engine.
---@param server? yomp.Server One within this process.
---@return yomp.Client
function client.open(world, options, server)
  local handle = core.client(world, options, server and server.core)
  local vars = setmetatable({}, {
    __index = function(_, name) return (handle:var(name)) end,
    __newindex = function() error("only the server sets world vars", 2) end,
  })
  return setmetatable({ world = world, core = handle, vars = vars, closed = false }, meta)
end

---@param options? yomp.ClientOptions
---@return yomp.Client
function client.new(options)
  local sorted = sort_options(options, "yomp.client", {
    engine = { "address", "character", "weapon", "timeout", "link", "seed", unpack(client.KEYS) },
    world = { "dir", "map" },
  })
  return client.open(require("yomp").world(sorted.world), sorted.engine)
end

return client
