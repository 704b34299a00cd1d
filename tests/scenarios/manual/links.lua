local core = require "yomp.core"
local pages = require "tests.scenarios.manual.pages"
local yomp = require "yomp"

local function has_heading(path, anchor)
  for _, line in ipairs(pages.read(path).prose) do
    local heading = line.text:match "^#+ (.*)"
    if heading and heading:lower():gsub("[^%w_%- ]", ""):gsub(" ", "-") == anchor then return true end
  end
  return false
end

yomp.scenario("every link in the manual leads to a file, and to a heading in it", function(t)
  local broken, followed = {}, 0
  for _, page in ipairs(pages.all()) do
    for _, line in ipairs(page.prose) do
      for file, anchor in line.text:gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
        local path = file == "" and page.path or (page.path:match ".*/" or "") .. file
        local leads = core.path_kind(path) and (anchor == "" or has_heading(path, anchor))
        broken[#broken + 1] = not leads and ("%s: %s#%s"):format(line.place, file, anchor) or nil
        followed = followed + 1
      end
    end
  end
  t:ok(followed > 100)
  t:equal(broken, {})
end)
