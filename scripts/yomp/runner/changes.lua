-- Waits for a file to be saved, for `yomp test --watch`.

local core = require "yomp.core"
local files = require "yomp.files"
local process = require "yomp.process"

local changes = {}

local LOOK_INTERVAL = 0.2
---What a run may write itself must not start another.
local WATCHED = { lua = true, obj = true, glb = true, gltf = true, bin = true }

---@param name string
---@return boolean?
local function is_watched(name) return WATCHED[name:lower():match "%.(%w+)$"] end

---Text that changes when any file among these files and folders is written, added or removed.
---@param paths string[]
---@return string
function changes.stamp(paths)
  local stamps = {}
  for _, path in ipairs(paths) do
    for _, file in ipairs(core.path_kind(path) == "folder" and files.under(path, is_watched) or { path }) do
      stamps[#stamps + 1] = file .. process.stamp(file)
    end
  end
  return table.concat(stamps)
end

---Returns once the files differ from a stamp and have come to rest, as an editor may save in several steps.
---@param paths string[]
---@param before string
function changes.await(paths, before)
  local last = before
  repeat
    process.readable({}, LOOK_INTERVAL)
    local earlier = last
    last = changes.stamp(paths)
  until last ~= before and last == earlier
end

return changes
