local core = require "yomp.core"
local in_folder = require("tests.scenarios.scratch_folder").scenario

-- Each block of Lua in these pages starts with a comment that names its file.
for _, page in ipairs { "README.md", "docs/profiles.md", "docs/maps.md", "docs/testing.md" } do
  in_folder("the files shown in " .. page .. " are sound, and its scenarios pass", function(t, folder)
    local text, count, has_scenario = assert(core.read_text(page)), 0, false
    for block in text:gmatch "```lua\n(.-)```" do
      local path = block:match "^%-%- (%S+)\n"
      folder:write(path, block)
      count, has_scenario = count + 1, has_scenario or path:find "scenarios" ~= nil
    end
    t:between(count, 1, 10)
    for _, command in ipairs { "check", has_scenario and "test" or nil } do
      local status, _, errors = folder:yomp(command)
      t:equal(status, 0, errors)
    end
  end)
end
