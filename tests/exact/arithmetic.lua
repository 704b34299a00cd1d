-- A map whose numbers come from what LuaJIT itself does differently on x86-64 and AArch64.
local zero = 0
local map = {
  { kind = "box", size = { 40, 1, 40 }, at = { 0, -0.5, 0 } },
  { kind = "marker", name = "minus zero", at = { math.atan2(-zero, -1), 0, 0 } },
}
for i = 1, 16 do
  math.randomseed(12340 + i)
  local at = { 7.3 * i % (0.1 * i + 0.013), 0, math.random() }
  map[#map + 1] = { kind = "marker", name = "spot " .. i, at = at }
end
return map
