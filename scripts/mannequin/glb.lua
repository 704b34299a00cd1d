-- The GLB container: typed arrays in one buffer, and the JSON that describes them.
local ffi = require "ffi"
local json = require "yomp.json"

assert(ffi.abi "le", "GLB is little-endian, and this writer does not swap bytes")

---@alias mannequin.Component "uint8_t"|"int16_t"|"uint16_t"|"float"

---@class mannequin.Layout
---@field component mannequin.Component
---@field type "SCALAR"|"VEC3"|"VEC4"|"MAT4"
---@field normalized boolean?
---@field bounded boolean? glTF wants the bounds of positions and of times.
---@field target integer? The kind of GPU buffer.
---@field keys boolean? An animation's arrays all share one view, which keeps the JSON short.

---@alias mannequin.View { index: integer, target: integer?, size: integer, pieces: string[] }

---@class mannequin.Glb
---@field accessors table[]
---@field views mannequin.View[]
---@field keys_view mannequin.View?
---@field known table<mannequin.Layout, table<string, integer>> Accessors, by their bytes.
local Glb = {}
Glb.__index = Glb

local COMPONENT_TYPES = { uint8_t = 5121, int16_t = 5122, uint16_t = 5123, float = 5126 }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local VERSION, HEADER_SIZE = 2, 12

---@param component string
---@param numbers number[]
---@return string bytes
---@return number[] stored The numbers as they were rounded, from index 0.
local function pack(component, numbers)
  local array = ffi.new(component .. "[?]", #numbers)
  for index, number in ipairs(numbers) do
    assert(math.abs(number) < math.huge, "a number is not finite")
    array[index - 1] = number == 0 and 0 or number -- never minus zero, which would look like other data
  end
  return ffi.string(array, ffi.sizeof(array)), array --[[@as number[] ]]
end

---@param bytes string
---@param filler string
---@return string
local function padded(bytes, filler) return bytes .. filler:rep(-#bytes % 4) end

---@return mannequin.Glb
function Glb.new()
  return setmetatable({ accessors = {}, views = {}, known = {} }, Glb)
end

---@param accessor table
---@param stored number[]
---@param width integer
local function add_bounds(accessor, stored, width)
  accessor.min, accessor.max = {}, {}
  for index = 0, accessor.count * width - 1 do
    local axis = index % width + 1
    accessor.min[axis] = math.min(accessor.min[axis] or math.huge, stored[index])
    accessor.max[axis] = math.max(accessor.max[axis] or -math.huge, stored[index])
  end
end

---Stores an array, unless the same one is there already.
---@param layout mannequin.Layout
---@param numbers number[]
---@return integer accessor
function Glb:accessor(layout, numbers)
  local bytes, stored = pack(layout.component, numbers)
  self.known[layout] = self.known[layout] or {}
  if self.known[layout][bytes] then return self.known[layout][bytes] end
  self.known[layout][bytes] = #self.accessors

  local view = layout.keys and self.keys_view
  if not view then
    view = { index = #self.views, target = layout.target, size = 0, pieces = {} }
    table.insert(self.views, view)
  end
  if layout.keys then self.keys_view = view end
  local accessor = {
    bufferView = view.index,
    byteOffset = view.size,
    componentType = COMPONENT_TYPES[layout.component],
    type = layout.type,
    normalized = layout.normalized,
    count = #numbers / WIDTHS[layout.type],
  }
  if layout.bounded then add_bounds(accessor, stored, WIDTHS[layout.type]) end
  table.insert(self.accessors, accessor)
  table.insert(view.pieces, padded(bytes, "\0"))
  view.size = view.size + #view.pieces[#view.pieces]
  return #self.accessors - 1
end

---@param kind string
---@param bytes string
---@return string
local function chunk(kind, bytes) return pack("uint32_t", { #bytes }) .. kind .. bytes end

---@param document table glTF's JSON. It is given its accessors, views and buffer.
---@return string file
function Glb:encode(document)
  local contents, size = {}, 0
  document.accessors, document.bufferViews = self.accessors, {}
  for index, view in ipairs(self.views) do
    document.bufferViews[index] =
      { buffer = 0, byteOffset = size, byteLength = view.size, target = view.target }
    contents[index], size = table.concat(view.pieces), size + view.size
  end
  document.buffers = { { byteLength = size } }
  local chunks = chunk("JSON", padded(json.encode(document), " ")) .. chunk("BIN\0", table.concat(contents))
  return "glTF" .. pack("uint32_t", { VERSION, HEADER_SIZE + #chunks }) .. chunks
end

return Glb
