-- Writes the stock mannequin: luajit scripts/mannequin/build.lua OUTPUT.glb

local output = assert(arg[1], "usage: luajit build.lua OUTPUT.glb")
package.path = (arg[0]:match "^.*/" or "./") .. "../?.lua"

local export = require "mannequin.export"
local bytes = export(require "mannequin.body", require "mannequin.weapons", require "mannequin.clips")

local file = assert(io.open(output, "wb"))
assert(file:write(bytes))
assert(file:close())
