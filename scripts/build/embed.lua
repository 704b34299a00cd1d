-- Writes the stock content as C.
--   luajit embed.lua OUTPUT FILE... PATH=FILE...   the list of all files, and the bytes of the plain ones
--   luajit embed.lua OUTPUT --apart PATH=FILE      the bytes of one that is listed as PATH
-- A large, generated file is kept apart so that a change to a profile does not compile it again.

local BYTES_PER_LINE = 4000

local ESCAPES = {}
for byte = 0, 255 do
  local character = string.char(byte)
  ESCAPES[character] = character:find "[%w _,.:=(){}]" and character or ("\\%03o"):format(byte)
end

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read "a"
  file:close()
  return bytes
end

---Compilers read a string many times faster than a list of numbers.
---@param bytes string
---@return string
local function literal(bytes)
  local lines = {}
  for first = 1, #bytes, BYTES_PER_LINE do
    lines[#lines + 1] = bytes:sub(first, first + BYTES_PER_LINE - 1):gsub(".", ESCAPES)
  end
  return '"' .. table.concat(lines, '"\n"') .. '"'
end

---@param path string
---@return string
local function symbol_of(path) return "yomp_stock_" .. path:gsub("%W", "_") end

---@param argument string
---@return string
local function one_apart(argument)
  local path, source = argument:match "^(.-)=(.*)$"
  return ("const char %s[] = %s;\n"):format(symbol_of(path), literal(read(source)))
end

---@param arguments string[]
---@return string
local function listing(arguments)
  table.sort(arguments)
  local lines, entries = { '#include "lua/stock.h"' }, {}
  for index, argument in ipairs(arguments) do
    local path, source = argument:match "^(.-)=(.*)$"
    local bytes = read(source or argument)
    if path then lines[#lines + 1] = ("extern const char %s[];"):format(symbol_of(path)) end
    local text = path and symbol_of(path) or literal(bytes)
    entries[index] = ("{%q, %s, %d},"):format(path or argument, text, #bytes)
  end
  lines[#lines + 1] = "const yomp_stock_file yomp_stock_files[] = {"
  lines[#lines + 1] = table.concat(entries, "\n") .. "\n{0}};\n"
  return table.concat(lines, "\n")
end

local output = table.remove(arg, 1)
local text = arg[1] == "--apart" and one_apart(arg[2]) or listing(arg)
local file = assert(io.open(output, "wb"))
assert(file:write(text))
assert(file:close())
