---@meta yomp.stopwatch
-- Types for the timed parts of `yomp bench`, which are written in C. Nothing here runs. Times are in seconds.

---@class yomp.RaceDef
---@field count integer
---@field ticks integer
---@field lead_in? integer Ticks that are not counted.
---@field character? string
---@field weapon? string
---@field conduct? "run"|"idle"|"fight"
---@field collide? boolean
---@field pose? boolean
---@field peer? boolean The peer's controller, on the world's triangles.
---@field wall? boolean By the wall clock, and not this thread's.
---@field watch? boolean Samples the stages and counts allocations, which slows it.

---@class yomp.Race
---@field ticks number[]
---@field distance number
---@field grounded number
---@field shots integer
---@field hits integer
---@field reloads integer
---@field allocations? integer
---@field stages? { name: string, samples: integer }[]

local stopwatch = {}

---The name of the peer that `make bench` links.
---@type string?
stopwatch.peer = nil

---The parts of `make bench` that print their own tables.
---@type { name: string, run: fun(runs: integer) }[]
stopwatch.extras = nil

---Spawns a crowd in an empty world, runs it, and leaves it there.
---@type fun(world: yomp.World, def: yomp.RaceDef): yomp.Race
stopwatch.crowd = nil

---Builds a world's fixed triangles again.
---@type fun(world: yomp.World, peer: boolean): { seconds: number, bytes: integer }
stopwatch.mesh = nil

---The pose of each character of a world; or, for a count of them, a bare blend of four clips.
---@type fun(of: yomp.World|integer, rounds: integer): { seconds: number, joints: integer, error: number }
stopwatch.poses = nil

---@alias yomp.Copies table<"bytes"|"copy"|"save"|"load"|"snapshot"|"restore"|"hash", number>

---@type fun(world: yomp.World, rounds: integer): yomp.Copies
stopwatch.copies = nil

return stopwatch
