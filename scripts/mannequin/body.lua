-- The figure: light shells over a dark core. A limb's shells are rigid and meet on balls that are centred on
-- its joints, so no bend or twist can pinch them.
local Mesh = require "mannequin.mesh"
local add_arm = require "mannequin.body.arm"
local add_leg = require "mannequin.body.leg"
local add_trunk = require "mannequin.body.trunk"

local body, right = Mesh.new "mannequin", Mesh.new "right side"
add_trunk(body)
add_arm(right)
add_leg(right)
body:add_both_sides(right)
return body
