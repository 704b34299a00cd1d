-- Where the recordings of a scenario's worlds go.

local core = require "yomp.core"
local files = require "yomp.files"

local recordings = {}

local LONGEST_STEM = 60
---The largest prime below 2^32: a byte can be folded into such a sum without rounding.
local MODULUS = 4294967291

---The same for the same scenario on every run, and safe on any file system.
---@param path string
---@param key string
---@return string
function recordings.stem(path, key)
  local sum, whole = 0, path .. "\0" .. key
  for index = 1, #whole do
    sum = (sum * 257 + whole:byte(index)) % MODULUS
  end
  local words = (path:match "[^/]*$":gsub("%.lua$", "") .. " " .. key:match "^%Z*"):lower()
  local stem = words:gsub("[^%w]+", "-"):sub(1, LONGEST_STEM):gsub("^%-", ""):gsub("%-$", "")
  return ("%s-%08x"):format(stem, sum)
end

---@param folder string
---@param stem string
---@param number integer Of the world, in its scenario.
---@return string
function recordings.path(folder, stem, number)
  return files.join(folder, ("%s%s.yomprec"):format(stem, number > 1 and "-" .. number or ""))
end

---@param dir string The user's.
---@return string
function recordings.failures(dir) return files.join(dir, ".yomp/failures") end

---Makes the folder for failures, which git is told to ignore. A user's folder that cannot be written gets a
---temporary one in its place.
---@param dir string
---@return string
function recordings.make_failures(dir)
  local ignore = files.join(dir, ".yomp/.gitignore")
  if core.write_file(ignore, "*\n", true) then return recordings.failures(dir) end
  local temporary = os.tmpname()
  os.remove(temporary)
  return temporary
end

return recordings
