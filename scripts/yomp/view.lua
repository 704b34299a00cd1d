---@meta yomp.view
-- Types for the window and the pictures, which only the `yomp` command has. Nothing here runs.

---@class yomp.Shot
---@field x integer Pixels from the page's top left.
---@field y integer
---@field width integer
---@field height integer
---@field centre yomp.Point
---@field yaw number That the camera looks along.
---@field pitch number
---@field span number Metres from the bottom of the picture to its top.

---Draws pages of pictures with no display. One can be open at a time.
---@class yomp.Studio
---@field begin fun(self, width: integer, height: integer, line_height: integer)
---@field shoot fun(self, world: yomp.World, who: yomp.Character, shot: yomp.Shot)
---@field label fun(self, x: integer, y: integer, text: string, large?: boolean)
---@field write fun(self, path: string)
---@field close fun(self)

---@class yomp.View
---@field play fun(options: table): string?
---@field render fun(options: table, film: yomp.Film): string?
---@field studio fun(): yomp.Studio
local view = {}

return view
