-- Writes small glTF files for tests. Indices are from 0, as in the format.
local ffi = require "ffi"
local json = require "yomp.json"
local yomp = require "yomp"

local maker = {}

local COMPONENTS =
  { int8_t = 5120, uint8_t = 5121, int16_t = 5122, uint16_t = 5123, uint32_t = 5125, float = 5126 }
local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

function maker.packed(kind, numbers)
  return ffi.string(ffi.new(kind .. "[?]", #numbers, numbers), #numbers * ffi.sizeof(kind))
end

---A rotation about "x", "y" or "z".
function maker.turn(axis, degrees)
  local sine = math.sin(math.rad(degrees) / 2)
  local function part(name) return axis == name and sine or 0 end
  return { part "x", part "y", part "z", math.cos(math.rad(degrees) / 2) }
end

---The inverse bind matrix of a joint that is only moved.
function maker.unmove(x, y, z) return { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1 } end

---The path of a real model, or else the scenario is skipped.
function maker.asset(t, path)
  local assets = os.getenv "YOMP_ASSETS" or ""
  if assets == "" then t:skip "YOMP_ASSETS does not name the folder of real models" end
  return assets .. "/" .. path
end

local function flatten(values, numbers)
  for _, value in ipairs(values) do
    if type(value) == "table" then
      flatten(value, numbers)
    else
      numbers[#numbers + 1] = value
    end
  end
  return numbers
end

local File = {}
File.__index = File

function maker.new(nodes)
  return setmetatable({ json = { asset = { version = "2.0" }, nodes = nodes }, bytes = "" }, File)
end

function File:add(list, item)
  self.json[list] = self.json[list] or {}
  table.insert(self.json[list], item)
  return #self.json[list] - 1
end

function File:view(bytes, stride)
  local view = { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes, byteStride = stride }
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", view)
end

function File:accessor(shape, values, kind, normalized)
  local numbers = flatten(values, {})
  return self:add("accessors", {
    bufferView = self:view(maker.packed(kind or "float", numbers)),
    componentType = COMPONENTS[kind or "float"],
    normalized = normalized,
    type = shape,
    count = #numbers / WIDTHS[shape],
  })
end

---Each track is `{ node, path, times, values, interpolation }`. `values` may be an accessor.
function File:clip(name, ...)
  local clip = { name = name, channels = {}, samplers = {} }
  for index, track in ipairs { ... } do
    local node, path, times, values, interpolation = unpack(track)
    clip.channels[index] = { sampler = index - 1, target = { node = node, path = path } }
    clip.samplers[index] = {
      input = self:accessor("SCALAR", times),
      output = tonumber(values) or self:accessor(path == "rotation" and "VEC4" or "VEC3", values),
      interpolation = interpolation,
    }
  end
  self:add("animations", clip)
  return self
end

---A node named "body" with one triangle whose corners are all at `at`, skinned to `joints`.
function File:skinned(at, joints, inverse_binds, attributes)
  attributes = attributes
    or {
      JOINTS_0 = self:accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "uint8_t"),
      WEIGHTS_0 = self:accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }),
    }
  attributes.POSITION = self:accessor("VEC3", { at, at, at })
  local matrices = inverse_binds and self:accessor("MAT4", inverse_binds)
  self:add("nodes", {
    name = "body",
    translation = { 7, 7, 7 }, -- which a skinned mesh ignores
    mesh = self:add("meshes", { primitives = { { attributes = attributes } } }),
    skin = self:add("skins", { joints = joints, inverseBindMatrices = matrices }),
  })
  return self
end

function File:glb()
  local function chunk(kind, bytes) return maker.packed("uint32_t", { #bytes }) .. kind .. bytes end
  self.json.buffers = self.bytes ~= "" and { { byteLength = #self.bytes } } or nil
  local text = json.encode(self.json)
  local chunks = chunk("JSON", text .. (" "):rep(-#text % 4)) .. chunk("BIN\0", self.bytes)
  return "glTF" .. maker.packed("uint32_t", { 2, 12 + #chunks }) .. chunks
end

function File:load(folder, options)
  folder:write("model.glb", self:glb())
  return yomp.model(folder:path "model.glb", options)
end

return maker
