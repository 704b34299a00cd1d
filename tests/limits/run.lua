-- `refusals [WORD]` checks that each input past a limit is refused by name, and prints how soon.
-- `growth [WORD]` times ten times the usual input, and does not judge.

local core = require "yomp.core"
local inputs = dofile "tests/limits/inputs.lua"

local RUNS = 3
local mode, only = arg[1], arg[2] or ""
local dir = os.tmpname()
os.remove(dir)

local function clear() os.execute("rm -rf " .. require("yomp.markup").shell(dir)) end

local function write(name, text)
  assert(core.write_file(dir .. "/" .. name, text, true))
  return dir
end

local function timed(load)
  collectgarbage()
  local start = os.clock()
  local loaded, problem = pcall(load)
  return 1000 * (os.clock() - start), not loaded and tostring(problem)
end

local function best_time(input, count)
  clear()
  local load, best = input.make(count, write), math.huge
  for _ = 1, RUNS do
    local time, problem = timed(load)
    best = math.min(best, problem and error(input[1] .. ": " .. problem, 0) or time)
  end
  return best
end

local function growth(input)
  local usual, tenfold = best_time(input, input.usual), best_time(input, 10 * input.usual)
  print(("%-36s%7d in %6.1f ms; ten times as many in %7.1f ms: x %.1f"):format(input[1], input.usual, usual,
    tenfold, tenfold / usual))
end

local function refusal(input)
  clear()
  local load = input.make(input.past, write)
  local time, problem = timed(load)
  local cause = (problem or "it loads"):gsub("^.*:%d+: ", "")
  assert(cause:find(input.says, 1, true), ("%s: %s, which lacks '%s'"):format(input[1], cause, input.says))
  print(("ok    %-56s refused in %6.1f ms"):format(input[1], time))
end

local failed = false
for _, input in ipairs(inputs) do
  if input[mode == "growth" and "usual" or "past"] and input[1]:find(only, 1, true) then
    local done, problem = pcall(mode == "growth" and growth or refusal, input)
    if not done then print("FAIL  " .. tostring(problem)) end
    failed = failed or not done
    io.stdout:flush()
  end
end
clear()
os.exit(failed and 1 or 0)
