-- The ball that shows at a joint of a limb.
local Loft = require "mannequin.loft"
local skeleton = require "mannequin.skeleton"
local skin = require "mannequin.skin"

---@param mesh mannequin.Mesh
---@param joint string
---@param radius number
---@param sides integer
return function(mesh, joint, radius, sides)
  local shape = { axis = "x", sides = sides, paint = "joint", skin = skin.rigid(joint) }
  Loft.add(mesh, Loft.ball(skeleton.named[joint].at, radius, shape))
end
