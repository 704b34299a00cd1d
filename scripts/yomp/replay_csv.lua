-- A replay's values, with a row for each character on each tick.

local VECTORS = { { "position", "" }, { "velocity", "velocity_" } }
local FIELDS = { "speed", "facing", "yaw", "pitch", "grounded", "aiming" }
local NAMES = { "mode", "stance", "gait", "state", "weapon" }
local SLOTS = { "upper", "full" }

---Quoted as RFC 4180 asks. An apostrophe keeps a spreadsheet from taking it for a formula.
---@param text string
---@return string
local function cell(text)
  text = text:gsub("^[=+%-@\t\r]", "'%0")
  return text:find '[",\r\n]' and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param value any
---@return string
local function plain(value)
  if type(value) == "number" then return ("%.7g"):format(value) end
  return value == nil and "" or tostring(value)
end

---@param replay yomp.Replay
---@param visit fun()
local function each_tick(replay, visit)
  replay:seek(replay.first_tick)
  repeat
    visit()
  until replay:step() == 0
end

---Those of every profile that anyone has in hand at any tick, sorted.
---@param replay yomp.Replay
---@return string[]
local function vars_in(replay)
  local names, seen = {}, {}
  each_tick(replay, function()
    for _, character in ipairs(replay.world:characters()) do
      local kit = ("%d %d %s"):format(replay.world.revision, character.id, character.weapon)
      for _, var in ipairs(seen[kit] and {} or character:rules().vars) do
        if not seen[var.name] then
          names[#names + 1], seen[var.name] = var.name, true
        end
      end
      seen[kit] = true
    end
  end)
  table.sort(names)
  return names
end

---@param vars string[]
---@return string
local function heading(vars)
  local cells = { "tick", "time", "character" }
  for _, vector in ipairs(VECTORS) do
    cells[#cells + 1] = ("%sx,%sy,%sz"):format(vector[2], vector[2], vector[2])
  end
  for _, names in ipairs { FIELDS, NAMES, SLOTS, { "events" } } do
    cells[#cells + 1] = table.concat(names, ",")
  end
  for _, var in ipairs(vars) do
    cells[#cells + 1] = cell("vars." .. var)
  end
  return table.concat(cells, ",") .. "\n"
end

---@param character yomp.Character
---@param tick integer
---@param events string
---@param vars string[]
---@return string
local function row(character, tick, events, vars)
  local cells = { ("%d,%.6f,%d"):format(tick, tick / character.world.hz, character.id) }
  for _, vector in ipairs(VECTORS) do
    local value = character[vector[1]]
    cells[#cells + 1] = ("%.6f,%.6f,%.6f"):format(value.x, value.y, value.z)
  end
  for _, field in ipairs(FIELDS) do
    cells[#cells + 1] = plain(character[field])
  end
  for _, field in ipairs(NAMES) do
    cells[#cells + 1] = cell(character[field])
  end
  for _, slot in ipairs(SLOTS) do
    cells[#cells + 1] = cell(character:action(slot) or "")
  end
  cells[#cells + 1] = cell(events)
  local values = character.vars
  for _, var in ipairs(vars) do
    cells[#cells + 1] = plain(values[var])
  end
  return table.concat(cells, ",") .. "\n"
end

---@param replay yomp.Replay
---@param id? integer Only this character.
---@param write fun(line: string)
return function(replay, id, write)
  local world, vars = replay.world, vars_in(replay)
  write(heading(vars))
  each_tick(replay, function()
    local events = {}
    for _, event in ipairs(world:events()) do
      local earlier = events[event.character]
      events[event.character] = earlier and earlier .. " " .. event.name or event.name
    end
    for _, character in ipairs(id and { world:character(id) } or world:characters()) do
      write(row(character, replay.tick, events[character.id] or "", vars))
    end
  end)
end
