-- A stick figure 1.8 m tall that faces +Z, with bones named as one exporter or another would.
local maker = require "tests.scenarios.models.maker"

local humanoid = {}

-- Role, parent and place. Those off the middle are the left one of a pair.
local BONES = {
  { "hips", nil, 0, 1, 0 },
  { "spine", "hips", 0, 1.1, 0 },
  { "ribs", "spine", 0, 1.2, 0 },
  { "chest", "ribs", 0, 1.3, 0 },
  { "neck", "chest", 0, 1.5, 0 },
  { "head", "neck", 0, 1.6, 0 },
  { "shoulder", "chest", 0.05, 1.45, 0 },
  { "upper_arm", "shoulder", 0.2, 1.45, 0 },
  { "forearm", "upper_arm", 0.48, 1.45, 0 },
  { "hand", "forearm", 0.74, 1.45, 0 },
  { "thigh", "hips", 0.1, 0.95, 0 },
  { "shin", "thigh", 0.1, 0.5, 0.01 },
  { "foot", "shin", 0.1, 0.08, 0 },
  { "toe", "foot", 0.1, 0.02, 0.13 },
}

humanoid.MIXAMO = {
  names = "Hips Spine Spine1 Spine2 Neck Head @Shoulder @Arm @ForeArm @Hand @UpLeg @Leg @Foot @ToeBase",
  prefix = "mixamorig:",
  sides = { "Left", "Right" },
}

---`naming.names` are in the order of BONES, with @ for the side.
---Returns the file, and each role's name and node.
---`shorter` is taken off the legs, and the arms are `set_back`.
function humanoid.new(naming, shorter, set_back)
  shorter = shorter or 0
  local file, names, nodes, places = maker.new {}, {}, {}, {}
  local joints, inverse_binds, next_name = {}, {}, naming.names:gmatch "%S+"
  for _, bone in ipairs(BONES) do
    local pattern, role, above, x, y, z = next_name(), unpack(bone, 1, 5)
    y = y - shorter * math.min(math.max(y - 0.08, 0) / 0.87, 1)
    z = z - (x >= 0.2 and set_back or 0)
    for side, suffix in ipairs(x == 0 and { "" } or { "_l", "_r" }) do
      local at, parent =
        { side == 1 and x or -x, y, z }, above and (nodes[above] and above or above .. suffix)
      local from = places[parent] or { 0, 0, 0 }
      local name = (naming.prefix or "") .. pattern:gsub("@", naming.sides[side])
      local node =
        file:add("nodes", { name = name, translation = { at[1] - from[1], y - from[2], z - from[3] } })
      if parent then
        local owner = file.json.nodes[nodes[parent] + 1]
        owner.children = owner.children or {}
        table.insert(owner.children, node)
      end
      names[role .. suffix], nodes[role .. suffix], places[role .. suffix] = name, node, at
      joints[#joints + 1], inverse_binds[#joints + 1] = node, maker.unmove(unpack(at))
    end
  end
  file:skinned({ 0, 0, 0 }, joints, inverse_binds)
  file.json.meshes[1].primitives[1].attributes.POSITION =
    file:accessor("VEC3", { -0.1, 0, 0, 0.1, 0, 0, 0, 1.8 - shorter, 0 })
  names.ribs = nil
  return file, names, nodes
end

---Adds a clip of one second in which the legs swing, and the hips travel by (x, z). More tracks may follow.
function humanoid.stride(file, nodes, name, x, z, ...)
  local times, left, right = {}, {}, {}
  for key = 0, 20 do
    local swing = 20 * math.sin(2 * math.pi * key / 20)
    times[key + 1], left[key + 1], right[key + 1] =
      key / 20, maker.turn("x", swing), maker.turn("x", -swing)
  end
  return file:clip(
    name,
    { nodes.hips, "translation", { 0, 1 }, { 0, 1, 0, x, 1, z } },
    { nodes.thigh_l, "rotation", times, left },
    { nodes.thigh_r, "rotation", times, right },
    ...
  )
end

return humanoid
