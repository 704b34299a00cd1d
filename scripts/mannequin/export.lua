-- Lays the mannequin out as glTF. It is made facing -Z and glTF's characters face +Z, so all but the weapons,
-- whose axes are their own, is turned half round on the way.
local Glb = require "mannequin.glb"
local maths = require "mannequin.maths"
local skeleton = require "mannequin.skeleton"

local VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
local FULL_BYTE, FULL_SHORT = 255, 32767
---Translations are kept to a hundredth of a millimetre, so that rounding errors do not count as movement.
local STEPS_PER_METRE = 100000

---@type table<string, mannequin.Layout>
local LAYOUTS = {
  positions = { component = "float", type = "VEC3", target = VERTEX_BUFFER, bounded = true },
  normals = { component = "float", type = "VEC3", target = VERTEX_BUFFER },
  joints = { component = "uint8_t", type = "VEC4", target = VERTEX_BUFFER },
  weights = { component = "uint8_t", type = "VEC4", target = VERTEX_BUFFER, normalized = true },
  indices = { component = "uint16_t", type = "SCALAR", target = INDEX_BUFFER },
  matrices = { component = "float", type = "MAT4" },
  times = { component = "float", type = "SCALAR", keys = true, bounded = true },
  translation = { component = "float", type = "VEC3", keys = true },
  rotation = { component = "int16_t", type = "VEC4", keys = true, normalized = true },
}

---Colours are linear.
local PAINTS = {
  { name = "shell", colour = { 0.80, 0.79, 0.76 }, roughness = 0.45 },
  { name = "joint", colour = { 0.035, 0.04, 0.05 }, roughness = 0.6 },
  { name = "accent", colour = { 0.95, 0.26, 0.03 }, roughness = 0.45 },
  { name = "steel", colour = { 0.17, 0.19, 0.22 }, roughness = 0.35 },
  { name = "polymer", colour = { 0.05, 0.055, 0.06 }, roughness = 0.7 },
  { name = "wood", colour = { 0.28, 0.11, 0.035 }, roughness = 0.6 },
}

---@param list { name: string }[]
---@return table<string, integer> indices From 0.
local function indices_by_name(list)
  local indices = {}
  for index, item in ipairs(list) do indices[item.name] = index - 1 end
  return indices
end

local NODES, MATERIALS = indices_by_name(skeleton.joints), indices_by_name(PAINTS)

---@param value number[] A vector or a rotation.
---@return number[]
local function turned(value) return { -value[1], value[2], -value[3], value[4] } end

---@param list number[]
---@param numbers number[]
local function append(list, numbers)
  for _, number in ipairs(numbers) do list[#list + 1] = number end
end

---@param number number
---@return integer
local function round(number) return math.floor(number + 0.5) end

---@param joint mannequin.Joint
---@return mannequin.Vector
local function rest_offset(joint)
  return joint.parent and maths.subtract(joint.at, skeleton.named[joint.parent].at) or joint.at
end

-- Meshes

---The running total is what is rounded, so the bytes add up to exactly one.
---@param weights mannequin.Weight[]
---@return integer[] joints
---@return integer[] bytes
local function packed_weights(weights)
  local joints, bytes, count, total = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, 0, 0.0
  for _, weight in ipairs(weights) do
    local byte = round((total + weight.share) * FULL_BYTE) - round(total * FULL_BYTE)
    total = total + weight.share
    if byte > 0 then
      count = count + 1
      joints[count], bytes[count] = assert(NODES[weight.joint], weight.joint), byte
    end
  end
  return joints, bytes
end

---@param glb mannequin.Glb
---@param part mannequin.Part
---@param skinned boolean
---@return table
local function primitive_of(glb, part, skinned)
  local positions, normals, joints, weights = {}, {}, {}, {}
  for _, vertex in ipairs(part.vertices) do
    append(positions, skinned and turned(vertex.position) or vertex.position)
    append(normals, skinned and turned(vertex.normal) or vertex.normal)
    if skinned then
      local vertex_joints, vertex_weights = packed_weights(vertex.weights)
      append(joints, vertex_joints)
      append(weights, vertex_weights)
    end
  end
  local attributes = {
    POSITION = glb:accessor(LAYOUTS.positions, positions),
    NORMAL = glb:accessor(LAYOUTS.normals, normals),
    JOINTS_0 = skinned and glb:accessor(LAYOUTS.joints, joints) or nil,
    WEIGHTS_0 = skinned and glb:accessor(LAYOUTS.weights, weights) or nil,
  }
  local indices = glb:accessor(LAYOUTS.indices, part.indices)
  return { attributes = attributes, indices = indices, material = MATERIALS[part.paint] }
end

---@param glb mannequin.Glb
---@param document table
---@param mesh mannequin.Mesh
---@param skin integer?
---@return integer node
local function add_mesh(glb, document, mesh, skin)
  local primitives = {}
  for index, part in ipairs(mesh.parts) do primitives[index] = primitive_of(glb, part, skin ~= nil) end
  table.insert(document.nodes, { name = mesh.name, mesh = #document.meshes, skin = skin })
  table.insert(document.meshes, { name = mesh.name, primitives = primitives })
  return #document.nodes - 1
end

---@param glb mannequin.Glb
---@param document table With no nodes yet.
local function add_skeleton(glb, document)
  local joints, inverse_binds = {}, {}
  for index, joint in ipairs(skeleton.joints) do
    local offset, back = rest_offset(joint), maths.subtract({ 0, 0, 0 }, turned(joint.at))
    document.nodes[index] = { name = joint.name, translation = joint.parent and turned(offset) }
    if joint.parent then
      local parent = document.nodes[NODES[joint.parent] + 1]
      parent.children = parent.children or {}
      table.insert(parent.children, index - 1)
    end
    joints[index] = index - 1
    append(inverse_binds, { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back[1], back[2], back[3], 1 })
  end
  local matrices = glb:accessor(LAYOUTS.matrices, inverse_binds)
  document.skins = { { joints = joints, skeleton = NODES.root, inverseBindMatrices = matrices } }
end

-- Clips

---@param rotation mannequin.Rotation
---@param previous number[]? The key before, as stored. Of a rotation's two signs, the nearer is taken.
---@return number[]
local function stored_rotation(rotation, previous)
  previous = previous or maths.IDENTITY
  local key = turned(rotation)
  local scale = FULL_SHORT / math.sqrt(maths.dot(key, key) + key[4] * key[4])
  if maths.dot(key, previous) + key[4] * previous[4] < 0 then scale = -scale end
  for index = 1, 4 do key[index] = round(key[index] * scale) end
  return key
end

---@param offset mannequin.Vector
---@return number[]
local function stored_translation(offset)
  local key = turned(offset)
  for index = 1, 3 do key[index] = round(key[index] * STEPS_PER_METRE) / STEPS_PER_METRE end
  return key
end

---@param a number[]
---@param b number[]
---@return boolean
local function same(a, b) return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4] end

---@class mannequin.Track
---@field node integer
---@field path "rotation"|"translation"
---@field keys number[][]

---Leaves out what stays at rest, and gives one key to what stays still.
---@param frames table[]
---@return mannequin.Track[]
local function tracks_of(frames)
  local tracks = {}
  local function add(name, path, store, rest, value_in)
    local keys, moves = {}, false
    for index, frame in ipairs(frames) do
      keys[index] = store(value_in(frame) or rest, keys[index - 1])
      moves = moves or not same(keys[index], keys[1])
    end
    -- The hips always have a track, since a clip cannot be empty.
    if moves or not same(keys[1], store(rest)) or (name == "hips" and path == "translation") then
      table.insert(tracks, { node = NODES[name], path = path, keys = moves and keys or { keys[1] } })
    end
  end
  for _, name in ipairs { "hips", "root" } do
    add(name, "translation", stored_translation, rest_offset(skeleton.named[name]),
      function(frame) return frame[name] end)
  end
  for _, joint in ipairs(skeleton.joints) do
    add(joint.name, "rotation", stored_rotation, maths.IDENTITY, function(frame)
      if joint.parent then return frame.rotations[joint.name] end
      return maths.about({ 0, 1, 0 }, frame.root_yaw or 0)
    end)
  end
  return tracks
end

---@param glb mannequin.Glb
---@param clip { name: string, seconds: number, frames: table[] }
---@return table
local function animation_of(glb, clip)
  local tracks = tracks_of(clip.frames)
  -- A clip lasts until its last key, so one track must reach the end even if nothing moves.
  if #tracks[1].keys == 1 and clip.seconds > 0 then tracks[1].keys[2] = tracks[1].keys[1] end
  local animation = { name = clip.name, channels = {}, samplers = {} }
  for index, track in ipairs(tracks) do
    local times, values = {}, {}
    for number, key in ipairs(track.keys) do
      times[number] = clip.seconds * ((number - 1) / math.max(#track.keys - 1, 1))
      append(values, key)
    end
    local input, output = glb:accessor(LAYOUTS.times, times), glb:accessor(LAYOUTS[track.path], values)
    animation.samplers[index] = { input = input, output = output }
    animation.channels[index] = { sampler = index - 1, target = { node = track.node, path = track.path } }
  end
  return animation
end

---@param body mannequin.Mesh
---@param weapons mannequin.Mesh[]
---@param clips table[]
---@return string file
return function(body, weapons, clips)
  local glb = Glb.new()
  local document = { nodes = {}, meshes = {}, materials = {}, animations = {}, scene = 0 }
  document.asset = { version = "2.0", generator = "yomp" }
  for index, paint in ipairs(PAINTS) do
    local red, green, blue = unpack(paint.colour)
    document.materials[index] = {
      name = paint.name,
      pbrMetallicRoughness = {
        baseColorFactor = { red, green, blue, 1 }, metallicFactor = 0, roughnessFactor = paint.roughness,
      },
    }
  end
  add_skeleton(glb, document)
  local figure, armoury = { NODES.root, add_mesh(glb, document, body, 0) }, {}
  for index, weapon in ipairs(weapons) do armoury[index] = add_mesh(glb, document, weapon) end
  document.scenes = { { name = "figure", nodes = figure }, { name = "weapons", nodes = armoury } }
  for index, clip in ipairs(clips) do document.animations[index] = animation_of(glb, clip) end
  return glb:encode(document)
end
