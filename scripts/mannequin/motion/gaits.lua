-- The figures of each gait. A backward one is written as if it went forward, and is played in reverse.
local pose = require "mannequin.motion.pose"

---@class mannequin.Gait
---@field speed number Metres a second.
---@field sideways? number The speed to either side, if it is less.
---@field backward? mannequin.Gait
---@field stance string
---@field seconds number Of a stride, which is two steps.
---@field duty number The share of it for which a foot is down.
---@field ahead number How far before the hips a foot lands.
---@field track number Half of the gap between the feet.
---@field strike number The foot's pitch as it lands...
---@field push number ...and as it leaves.
---@field flat number[] The part of its time on the ground for which it is flat.
---@field path number[][] The ankle in the air: { share of the swing, ahead, height, pitch }.
---@field height number Of the hips, on average.
---@field bob number Their rise over the planted foot. A run sinks there.
---@field sway number Their shift toward that foot.
---@field list number Degrees by which the other hip drops.
---@field twist number[] Degrees by which the pelvis follows the legs, and the chest opposes them.
---@field hunch number The torso's pitch, whichever way it goes...
---@field lean number ...and its lean into the travel.
---@field arms { swing: number, bias: number, bend: number, pump: number, spread: number, curl: number }

---@type table<string, mannequin.Gait>
local gaits = {}

---@param gait mannequin.Gait
---@param changes table
---@return mannequin.Gait
local function like(gait, changes) return pose.with(gait, changes) end

gaits.walk = {
  speed = 1.6, stance = "stand", seconds = 0.96, duty = 0.56, ahead = 0.34, track = 0.075,
  strike = 22, push = -62, flat = { 0.2, 0.55 },
  path = { { 0.25, -0.31, 0.215, -60 }, { 0.53, -0.01, 0.15, -20 }, { 0.82, 0.315, 0.122, 12 } },
  height = 0.942, bob = 0.019, sway = 0.02, list = 3.5, twist = { 7, 6 }, hunch = 0, lean = 3,
  arms = { swing = 19, bias = -3, bend = 26, pump = 11, spread = 11, curl = 0.4 },
}
gaits.walk.backward = like(gaits.walk, {
  seconds = 0.86, ahead = 0.33, track = 0.09, strike = 14, push = -48, hunch = -5, lean = 0, twist = { 5, 4 },
  path = { { 0.25, -0.31, 0.2, -48 }, { 0.55, 0, 0.155, -18 }, { 0.82, 0.3, 0.115, 8 } },
  arms = { swing = 13, bias = 0, bend = 30, pump = 8, spread = 12, curl = 0.4 },
})

-- With a weapon on its target: knees bent, and little for the sights to follow.
gaits.stalk = like(gaits.walk, {
  speed = 1.2, seconds = 0.98, duty = 0.6, ahead = 0.3, track = 0.09, strike = 18, push = -40,
  path = { { 0.24, -0.29, 0.2, -46 }, { 0.54, 0.01, 0.15, -16 }, { 0.82, 0.28, 0.118, 10 } },
  height = 0.922, bob = 0.008, sway = 0.016, list = 2, twist = { 5, 1.5 }, hunch = -3, lean = 2,
})
gaits.stalk.backward = like(gaits.stalk, { strike = 10, seconds = 0.94 })

gaits.jog = {
  speed = 4.2, sideways = 3.4, stance = "stand", seconds = 0.7, duty = 0.27, ahead = 0.28, track = 0.06,
  strike = 12, push = -55, flat = { 0.22, 0.36 },
  path = { { 0.17, -0.53, 0.34, -84 }, { 0.42, -0.33, 0.45, -96 }, { 0.66, 0.1, 0.3, -40 },
    { 0.87, 0.345, 0.19, 6 } },
  height = 0.906, bob = -0.032, sway = 0.012, list = 4, twist = { 8, 13 }, hunch = -3, lean = 10,
  arms = { swing = 36, bias = -5, bend = 92, pump = 16, spread = 17, curl = 0.8 },
}
gaits.jog.backward = like(gaits.jog, {
  speed = 3.4, duty = 0.28, ahead = 0.23, track = 0.085, strike = -8, push = -42, flat = { 0.3, 0.4 },
  path = { { 0.16, -0.41, 0.26, -58 }, { 0.44, -0.21, 0.32, -58 }, { 0.7, 0.12, 0.21, -24 },
    { 0.88, 0.28, 0.15, -8 } },
  height = 0.9, bob = -0.026, twist = { 6, 8 }, hunch = -11, lean = 1,
  arms = { swing = 22, bias = -2, bend = 82, pump = 10, spread = 18, curl = 0.75 },
})

gaits.trot = like(gaits.jog, {
  speed = 2.4, sideways = 2.4, seconds = 0.72, duty = 0.44, ahead = 0.3, track = 0.08,
  strike = 15, push = -46, flat = { 0.22, 0.45 },
  path = { { 0.2, -0.4, 0.245, -60 }, { 0.5, -0.06, 0.22, -38 }, { 0.83, 0.32, 0.135, 8 } },
  height = 0.905, bob = -0.012, list = 2.5, twist = { 6, 2 }, hunch = -4, lean = 4,
})
gaits.trot.backward = like(gaits.trot, { seconds = 0.68, strike = 4, push = -40, lean = 0 })

gaits.sprint = like(gaits.jog, {
  speed = 6.5, seconds = 0.58, duty = 0.22, ahead = 0.27, track = 0.055,
  strike = -6, push = -62, flat = { 0.25, 0.3 },
  path = { { 0.15, -0.61, 0.38, -100 }, { 0.4, -0.31, 0.59, -124 }, { 0.65, 0.2, 0.44, -42 },
    { 0.86, 0.43, 0.23, 2 } },
  height = 0.9, bob = -0.03, sway = 0.008, twist = { 10, 16 }, hunch = -4, lean = 18,
  arms = { swing = 56, bias = 2, bend = 86, pump = 22, spread = 16, curl = 0.6 },
})

gaits.crouch = {
  speed = 1.7, stance = "crouch", seconds = 0.86, duty = 0.54, ahead = 0.43, track = 0.115,
  strike = 16, push = -62, flat = { 0.18, 0.26 },
  path = { { 0.22, -0.19, 0.245, -62 }, { 0.52, 0.11, 0.195, -30 }, { 0.83, 0.44, 0.15, 8 } },
  height = 0.58, bob = 0.01, sway = 0.02, list = 3, twist = { 8, 5 }, hunch = -62, lean = 3,
  arms = { swing = 16, bias = 32, bend = 98, pump = 8, spread = 27, curl = 0.5 },
}
gaits.crouch.backward = like(gaits.crouch, { strike = 6, seconds = 0.82, hunch = -67 })

gaits.crouch_run = like(gaits.crouch, {
  speed = 3, seconds = 0.66, duty = 0.4, ahead = 0.42, track = 0.1, strike = 12,
  path = { { 0.2, -0.33, 0.26, -76 }, { 0.5, 0.03, 0.24, -48 }, { 0.84, 0.47, 0.15, 6 } },
  height = 0.58, bob = -0.018, sway = 0.012, twist = { 9, 9 }, hunch = -60, lean = 4,
  arms = { swing = 28, bias = 24, bend = 100, pump = 12, spread = 27, curl = 0.7 },
})
gaits.crouch_run.backward = like(gaits.crouch_run, { strike = 2, seconds = 0.62, hunch = -67 })

return gaits
