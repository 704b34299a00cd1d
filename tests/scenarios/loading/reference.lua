local in_folder = require("tests.scenarios.scratch_folder").scenario

in_folder("the field reference is what the field tables give; `make docs` renews it", function(t, folder)
  local core = require "yomp.core"
  folder:write("reference.lua", assert(core.read_text "scripts/build/reference.lua"))
  local _, page = folder:yomp("run reference.lua")
  t:ok(page == core.read_text "docs/fields.md", "docs/fields.md is up to date")
  t:contains(page, "| `max_slope` | number | 59 | 0 to 85 degrees |")
end)
