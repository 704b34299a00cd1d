-- The stock figure. Its bones have the names of their roles, so it needs no `bones`.
return {
  model = "../../models/mannequin.glb",
  sockets = {
    -- A barrel runs along the fingers, with its top toward the thumb.
    hand_l = { bone = "hand_l", at = { -0.08, -0.03, 0 }, rotate = { -90, 0, -90 } },
    hand_r = { bone = "hand_r", at = { 0.08, -0.03, 0 }, rotate = { -90, 0, 90 } },
    back = { bone = "chest", at = { 0.1, 0.1, 0.16 }, rotate = { -90, -90, -30 } },
    sling = { bone = "chest", at = { -0.07, -0.08, 0.2 }, rotate = { 0, 90, 25 } },
    hip = { bone = "thigh_r", at = { 0.115, -0.04, 0.03 }, rotate = { -90, 0, 0 } },
    belt = { bone = "hips", at = { 0.15, 0.04, 0.11 }, rotate = { 170, 0, 0 } },
  },
}
