-- Writes the stock content as a C file: luajit embed.lua OUTPUT FILE...

local output = table.remove(arg, 1)
table.sort(arg)

local lines = { '#include "lua/stock.h"' }
local entries = {}
for index, path in ipairs(arg) do
  local file = assert(io.open(path, "rb"))
  local bytes = file:read "a"
  file:close()
  local numbers = bytes:gsub(".", function(byte) return byte:byte() .. (byte == "\n" and ",\n" or ",") end)
  lines[#lines + 1] = ("static const unsigned char file_%d[] = {%s0};"):format(index, numbers)
  entries[index] = ("{%q, (const char *)file_%d, %d},"):format(path, index, #bytes)
end
local listing = table.concat(entries, "\n")
lines[#lines + 1] = ("const yomp_stock_file yomp_stock_files[] = {\n%s\n{0}};\n"):format(listing)

local file = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n")))
assert(file:close())
