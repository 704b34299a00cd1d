-- The right arm, straight out with its palm down. A section is { x, bottom, top, front, back }.
local add_ball = require "mannequin.body.ball"
local Loft = require "mannequin.loft"
local skeleton = require "mannequin.skeleton"
local skin = require "mannequin.skin"

local HEIGHT = skeleton.named.upper_arm_r.at[2]
local KNUCKLE, FINGER_JOINT = skeleton.named.fingers_r.at[1], skeleton.named.fingertips_r.at[1]

---@param x number
---@param below number From the line through the arm's joints, as is `above`.
---@param above number
---@param front number
---@param back number
---@param slant number[]?
---@return mannequin.Section
local function section(x, below, above, front, back, slant)
  return { x, HEIGHT + below, HEIGHT + above, front, back, slant = slant }
end

---@param mesh mannequin.Mesh
local function add_upper_arm(mesh)
  Loft.add(mesh, Loft.ball({ 0.164, HEIGHT - 0.006, 0.002 }, 0.069, {
    axis = "x", sides = 12, paint = "joint", skin = skin.rigid "shoulder_r",
  }))
  local arm = Loft.add(mesh, {
    axis = "x", sides = 16, paint = "shell", skin = skin.rigid "upper_arm_r",
    section(0.156, 0, 0, 0, 0),
    section(0.160, -0.028, 0.024, -0.046, 0.048, { -0.026, 0 }),
    section(0.178, -0.038, 0.048, -0.061, 0.063, { -0.028, 0 }),
    section(0.202, -0.046, 0.065, -0.066, 0.068, { -0.020, 0 }),
    section(0.232, -0.049, 0.071, -0.065, 0.067, { -0.008, 0 }),
    section(0.270, -0.049, 0.063, -0.059, 0.062),
    section(0.310, -0.047, 0.050, -0.055, 0.057),
    section(0.358, -0.046, 0.047, -0.059, 0.054),
    section(0.410, -0.039, 0.040, -0.047, 0.044),
    section(0.452, -0.035, 0.036, -0.037, 0.039, { 0, 0.012 }),
    section(0.462, -0.020, 0.020, -0.020, 0.022, { 0, 0.010 }),
  })
  arm:add_panel(mesh, { paint = "accent", columns = 16, lift = 0.001, { 0.292, 0, 360 }, { 0.310, 0, 360 } })
end

---@param mesh mannequin.Mesh
local function add_forearm(mesh)
  add_ball(mesh, "forearm_r", 0.037, 10)
  Loft.add(mesh, {
    axis = "x", sides = 12, paint = "shell", skin = skin.rigid "forearm_r",
    section(0.496, -0.020, 0.020, -0.020, 0.022, { 0, -0.010 }),
    section(0.505, -0.036, 0.037, -0.038, 0.040, { 0, -0.012 }),
    section(0.550, -0.044, 0.046, -0.050, 0.047),
    section(0.605, -0.038, 0.040, -0.045, 0.043),
    section(0.670, -0.027, 0.029, -0.034, 0.033),
    section(0.724, -0.021, 0.022, -0.028, 0.028),
    section(0.731, -0.013, 0.013, -0.016, 0.016),
  })
  add_ball(mesh, "hand_r", 0.024, 8)
end

---@param mesh mannequin.Mesh
---@param z number
---@param tip number Its x.
local function add_finger(mesh, z, tip)
  local function round(x, radius) return section(x, -radius, radius, z - radius, z + radius) end
  Loft.add(mesh, {
    axis = "x", sides = 6, paint = "shell",
    skin = skin.chain(1, "hand_r", { "fingers_r", KNUCKLE - 0.012, KNUCKLE + 0.012 },
      { "fingertips_r", FINGER_JOINT - 0.012, FINGER_JOINT + 0.012 }),
    round(KNUCKLE - 0.014, 0.011), round(KNUCKLE, 0.013), round(KNUCKLE + 0.014, 0.0115),
    round(FINGER_JOINT, 0.012), round(FINGER_JOINT + 0.014, 0.0105), round(tip - 0.006, 0.009), round(tip, 0),
  })
end

---@param mesh mannequin.Mesh
local function add_hand(mesh)
  Loft.add(mesh, {
    axis = "x", sides = 12, paint = "shell", skin = skin.rigid "hand_r", square = 0.7,
    section(0.752, -0.010, 0.010, -0.014, 0.014),
    section(0.757, -0.018, 0.018, -0.029, 0.028),
    section(0.785, -0.019, 0.019, -0.041, 0.040),
    section(0.826, -0.014, 0.017, -0.045, 0.044),
    section(0.836, 0.001, 0.001, 0, 0),
  })
  add_finger(mesh, -0.032, 0.922)
  add_finger(mesh, -0.011, 0.929)
  add_finger(mesh, 0.010, 0.923)
  add_finger(mesh, 0.031, 0.908)
  -- Along z, so these are { z, inner, outer, bottom, top }.
  Loft.add(mesh, {
    axis = "z", sides = 6, paint = "shell", skin = skin.chain(3, "hand_r", { "thumb_r", -0.022, -0.046 }),
    { -0.094, 0.822, 0.822, HEIGHT - 0.010, HEIGHT - 0.010 },
    { -0.088, 0.806, 0.828, HEIGHT - 0.019, HEIGHT - 0.001, slant = { 0.005, 0 } },
    { -0.066, 0.783, 0.809, HEIGHT - 0.020, HEIGHT + 0.002, slant = { 0.007, 0 } },
    { -0.044, 0.763, 0.797, HEIGHT - 0.021, HEIGHT + 0.007, slant = { 0.005, 0 } },
    { -0.020, 0.757, 0.795, HEIGHT - 0.019, HEIGHT + 0.009 },
  })
end

---@param mesh mannequin.Mesh
return function(mesh)
  add_upper_arm(mesh)
  add_forearm(mesh)
  add_hand(mesh)
end
