-- What the commands that read a recording have in common.

local replay_options = {}

---@type table<string, yomp.Option>
replay_options.named = {
  with = { name = "with", value = "DIR", help = "replay the inputs under that folder's profiles" },
  ghosts = { name = "ghosts", help = "draw it under the recorded rules and today's, or those of --with" },
  id = { name = "id", value = "N", help = "which character (the first)" },
}

---@param options table<string, any>
---@return string? problem
function replay_options.read_numbers(options)
  for _, name in ipairs { "tick", "id" } do
    local text = options[name]
    if text and not (text:find "^%d+$" and tonumber(text) < 2 ^ (name == "id" and 31 or 53)) then
      return ("--%s must be a whole number, not '%s'"):format(name, text)
    end
    options[name] = tonumber(text)
  end
  return nil
end

---The character that `--id` names, or the first.
---@param replay yomp.Replay
---@param id? integer
---@return yomp.Character?
---@return string? problem
function replay_options.character(replay, id)
  local characters, ids = replay.world:characters(), {}
  for index, character in ipairs(characters) do
    if character.id == (id or character.id) then return character end
    if index <= 20 then ids[index] = character.id end
  end
  if not ids[1] then return nil, ("there is no character at tick %d"):format(replay.tick) end
  return nil,
    ("there is no character %d at tick %d (there are: %s)"):format(
      id,
      replay.tick,
      table.concat(ids, ", ")
    )
end

---What a reader should know before trusting the replay.
---@param replay yomp.Replay
---@return string[]
function replay_options.notes(replay)
  local notes = {}
  if replay.cut_short then
    notes[1] = ("it was cut short, and plays to its last whole block, at tick %d"):format(replay.last_tick)
  end
  if not replay.same_simulation then
    notes[#notes + 1] = ("it was made by simulation version %d, so its hashes are not compared"):format(
      replay.simulation
    )
  end
  for _, model in ipairs(replay.changed) do
    notes[#notes + 1] = ("the model %s has changed since it was recorded"):format(model)
  end
  return notes
end

---@param replay yomp.Replay
function replay_options.warn(replay)
  for _, note in ipairs(replay_options.notes(replay)) do
    io.stderr:write("note: ", note, "\n")
  end
end

return replay_options
