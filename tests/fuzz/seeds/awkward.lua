-- Braces { in comments, strings and code, which the scanner must tell apart.
--[==[ } ]] ]==]
local function same(value) return value end
local made = { 1, 2; [3] = 0x10, ["quoted key"] = '\'{', [ [[long]] ] = [=[
}]=] }
for i = 1, 2 do made[#made + 1] = same { i, n = -1.5e-3 } end
repeat made.late = "\"}\
" until #{ 1 } >= 1
return {
  speed = ({ jog = 4, walk = #made }),
  gates = { sprint = function(c) if c.grounded then return true else return #{} ~= 0 end end },
}
