-- Follows the page on adding a weapon as a newcomer would.
local pages = require "tests.scenarios.manual.pages"
local scenario = require("tests.scenarios.scratch_folder").scenario

local WEAPON = "profiles/weapons/smg.lua"

---Saves each block of Lua under the path on its first line, and runs each block of commands.
---Returns all that they printed, the files, and what the page says is printed.
local function follow(t, folder)
  local printed, saved, promised = "", {}, {}
  for _, block in ipairs(pages.read("docs/weapons.md").blocks) do
    local language, text = block.language, block.text
    if language == "lua" then
      local path = pages.file_of(block)
      saved[path] = text
      folder:write(path, text)
    elseif language == "sh" then
      local status, output, errors = folder:shell(text)
      t:equal(status, 0, text .. errors)
      printed = printed .. output
    else
      promised[#promised + 1] = text
    end
  end
  return printed, saved, promised
end

scenario("'Add a weapon' leads from yomp new to passing scenarios", function(t, folder)
  local printed, _, promised = follow(t, folder)
  for _, part in ipairs { "wrote " .. WEAPON, "1 file, 0 problems", promised[2], "2 passed, 0 failed" } do
    t:contains(printed, part)
  end
end)

scenario("its misspelling is reported as it says", function(t, folder)
  local _, saved, promised = follow(t, folder)
  folder:write(WEAPON, (saved[WEAPON]:gsub("damage", "damge")))
  local status, _, errors = folder:shell "yomp check"
  t:equal({ status, errors }, { 1, promised[1] })
end)
