-- The mannequin's joints in the T-pose: 1.8 m tall, facing -Z, palms down, thumbs forward.
-- Every rest rotation is the identity.

---@class mannequin.Joint
---@field name string
---@field parent string?
---@field at number[] in model space

local skeleton = {
  ---@type mannequin.Joint[] parents first
  joints = {},
  ---@type table<string, mannequin.Joint>
  named = {},
}

---@param name string
---@param parent string?
---@param x number
---@param y number
---@param z number
local function joint(name, parent, x, y, z)
  skeleton.named[name] = { name = name, parent = parent, at = { x, y, z } }
  table.insert(skeleton.joints, skeleton.named[name])
end

joint("root", nil, 0, 0, 0)
joint("hips", "root", 0, 0.98, 0)
joint("spine", "hips", 0, 1.11, 0)
joint("chest", "spine", 0, 1.29, 0)
joint("neck", "chest", 0, 1.51, 0)
joint("head", "neck", 0, 1.60, 0)

for _, side in ipairs { "_l", "_r" } do
  local out = side == "_l" and -1 or 1
  joint("shoulder" .. side, "chest", out * 0.04, 1.45, 0)
  joint("upper_arm" .. side, "shoulder" .. side, out * 0.19, 1.45, 0)
  joint("forearm" .. side, "upper_arm" .. side, out * 0.48, 1.45, 0)
  joint("hand" .. side, "forearm" .. side, out * 0.745, 1.45, 0)
  joint("fingers" .. side, "hand" .. side, out * 0.835, 1.45, 0)
  joint("fingertips" .. side, "fingers" .. side, out * 0.88, 1.45, 0)
  joint("thumb" .. side, "hand" .. side, out * 0.775, 1.45, -0.035)
  joint("thigh" .. side, "hips", out * 0.095, 0.94, 0)
  joint("shin" .. side, "thigh" .. side, out * 0.095, 0.51, 0)
  joint("foot" .. side, "shin" .. side, out * 0.095, 0.085, 0)
  joint("toe" .. side, "foot" .. side, out * 0.095, 0.02, -0.135)
end

return skeleton
