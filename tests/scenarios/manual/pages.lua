-- The manual, as the tests read it. They run from the repository's root.

local core = require "yomp.core"
local files = require "yomp.files"

local pages = {}

---Returns its `text`, its fenced `blocks`, and the rest of its lines as `prose`, each with its `place`.
function pages.read(path)
  local page = { path = path, text = assert(core.read_text(path)), blocks = {}, prose = {} }
  local open, number = nil, 0
  for line in page.text:gmatch "(.-)\n" do
    number = number + 1
    local place, language = ("%s:%d"):format(path, number), line:match "^```(.*)"
    if language and open then
      open = nil
    elseif language then
      open = { language = language, text = "", place = place }
      table.insert(page.blocks, open)
    elseif open then
      open.text = open.text .. line .. "\n"
    else
      table.insert(page.prose, { text = line, place = place })
    end
  end
  return page
end

function pages.paths()
  return { "README.md", unpack(files.under("docs", function(name) return name:find "%.md$" end)) }
end

function pages.all()
  local all = {}
  for index, path in ipairs(pages.paths()) do
    all[index] = pages.read(path)
  end
  return all
end

---A case of a scenario for each page that has a block in one of these languages.
function pages.cases_with(...)
  local cases = {}
  for _, page in ipairs(pages.all()) do
    local found = false
    for _, language in ipairs { ... } do
      found = found or page.text:find("\n```" .. language .. "\n", 1, true)
    end
    cases[#cases + 1] = found and { name = page.path } or nil
  end
  return cases
end

---The file that a block of Lua is to be saved as. One that names none is a script.
function pages.file_of(block) return block.text:match "^%-%- (%S+%.lua)\n" end

return pages
