-- Follows each page of the manual from top to bottom, in a folder of its own. Its C is for tests/install.
local pages = require "tests.scenarios.manual.pages"
local quote = require("yomp.markup").shell
local scratch = require "tests.scenarios.scratch_folder"
local yomp = require "yomp"

---Commands that wait for a player, a save, a commit or a minute. Only their arguments are checked.
local WAITING = { "^yomp serve", "%-%-watch", "^yomp diff", "%-%-seconds 60" }

---The files that pages speak of as the reader's own.
local function furnish(folder, text)
  if text:find "fall%.yomprec" then
    local world = yomp.world { map = "gym", record = true }
    world:spawn { weapon = "rifle", at = "start" }:input { move = { 0, 1 } }
    world:step(300)
    assert(world:save_recording(folder:path "fall.yomprec"))
    world:close()
    folder:write("../tuned/profiles/notes.txt", "")
  end
  for name in text:gmatch "models/%a+%.glb" do
    local mannequin = assert(io.open(os.getenv "MANNEQUIN" or "bin/obj/mannequin.glb", "rb"))
    folder:write(name, mannequin:read "*a")
    mannequin:close()
  end
  folder:write("scripts/bots.lua", "assert(tonumber(arg[1]))")
end

---`make` is what runs this test. In place of a window, the same options draw a picture.
local function runnable(line)
  line = line:gsub("%s+#.*", "")
  for _, pattern in ipairs(WAITING) do
    if line:find(pattern) then return line .. " --help" end
  end
  if line:find "^make " then return "" end
  line = line:gsub("^yomp play %-", "yomp play gym -")
  return (line:gsub("^yomp play", "yomp render --size 96x64 --quality low --out play.png"))
end

local function command_for(path, text)
  if text:find "yomp%.scenario" then return "yomp test " .. quote(path) end
  return ((path:find "profiles/" or path:find "^maps/") and "yomp check " or "yomp run ") .. quote(path)
end

---In what a page says is printed, "..." stands for anything.
local function expect_printed(t, printed, promised, place)
  for line in promised:gmatch "[^\n]+" do
    local pattern = line:gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.", ".-")
    t:ok(printed:find(pattern), ("%s promises\n%s\nbut this is printed:\n%s"):format(place, line, printed))
  end
end

local function follow(t, folder, case)
  local page, within = pages.read(case.name), "."
  local function shell(script)
    local path = ('PATH=%s:"$PATH"; cd %s\n'):format(quote(os.getenv("YOMP"):match ".*/"), within)
    local status, output, errors = folder:shell(path .. script)
    return status, output .. errors
  end
  furnish(folder, page.text)
  for number, block in ipairs(page.blocks) do
    local script
    if block.language == "lua" then
      local path = pages.file_of(block) or ("example_%d.lua"):format(number)
      folder:write(within .. "/" .. path, block.text)
      script = command_for(path, block.text)
    elseif block.language == "sh" then
      script = block.text:gsub("[^\n]+", runnable)
    elseif block.language == "console" then
      local command, promised = block.text:match "^%$ (.-)\n(.*)"
      expect_printed(t, select(2, shell(command)), promised, block.place)
    end
    if script then
      local status, printed = shell(script)
      t:equal(status, 0, ("%s\n%s"):format(block.place, printed))
      within = script:match "%f[%a]cd (%a+)" or within
    end
  end
end

scratch.scenario("the examples work", pages.cases_with("lua", "sh", "console"), follow)
