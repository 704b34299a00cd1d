-- Says which joints move each point of a surface.
local maths = require "mannequin.maths"

local skin = {}

---@param joint string
---@return mannequin.Skin
function skin.rigid(joint)
  return function() return { { joint = joint, share = 1 } } end
end

---Hands a surface on from joint to joint, as a coordinate goes through each span.
---@param axis integer 1, 2 or 3.
---@param first string
---@param ... { [1]: string, [2]: number, [3]: number } A joint, and the span in which it takes over.
---@return mannequin.Skin
function skin.chain(axis, first, ...)
  local links = { ... }
  return function(position)
    local weights = { { joint = first, share = 1 } }
    for _, link in ipairs(links) do
      local share = maths.smoothstep(link[2], link[3], position[axis])
      for _, weight in ipairs(weights) do weight.share = weight.share * (1 - share) end
      table.insert(weights, { joint = link[1], share = share })
    end
    return weights
  end
end

return skin
