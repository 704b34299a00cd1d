---@meta yomp.process
-- Types for the command's module of processes, which is written in C. Nothing here runs.

---@alias yomp.Clock "processor"|"wall"

---@class yomp.Ending
---@field status? integer
---@field signal? string
---@field overtime? yomp.Clock Whose limit sent the signal.

local process = {}

---Copies this process. The copy reads nothing, and all that it prints goes up its pipe.
---@return integer id 0 in the copy.
---@return integer reads The pipe from the other.
---@return integer writes The pipe to the other.
function process.fork() end

---Waits for some bytes; nil at the end.
---@type fun(pipe: integer): string?
process.read = nil

---False if nobody is reading.
---@type fun(pipe: integer, bytes: string): boolean
process.write = nil

---@type fun(pipe: integer)
process.close = nil

---Waits until one of the pipes can be read, or the time has passed.
---@type fun(pipes: integer[], seconds: number): table<integer, boolean>
process.readable = nil

---How a copy ended, or nil while it runs.
---@type fun(id: integer, wait: boolean): yomp.Ending?
process.ending = nil

---Calls the function from whatever Lua is running once either time has passed. Compiled code and C cannot be
---stopped so, and the process is then ended by a signal. With no arguments it lifts the limit.
---@type fun(processor_seconds?: number, wall_seconds?: number, on_overtime?: fun(clock: yomp.Clock))
process.limit = nil

---Makes a folder the current one.
---@type fun(folder: string)
process.enter = nil

---Wall time in seconds, from no stated moment.
---@type fun(): number
process.now = nil

---A signal may end it early.
---@type fun(seconds: number)
process.sleep = nil

---From now on the first SIGINT or SIGTERM only asks. A second of the same kind ends the process.
---@type fun()
process.catch_stop = nil

---@type fun(): boolean
process.asked_to_stop = nil

---Bytes that change with any write to the file.
---@type fun(path: string): string
process.stamp = nil

return process
