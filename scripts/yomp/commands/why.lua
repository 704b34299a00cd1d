local json = require "yomp.json"
local replay_options = require "yomp.replay_options"
local yomp = require "yomp"

---@type yomp.Command
return {
  usage = "FILE RULE [--tick N]",
  summary = "Explain a rule at any tick of a recording.",
  example = "yomp why fall.yomprec reload --tick 212",
  options = {
    { name = "tick", value = "N", help = "as this tick left things (the last)" },
    replay_options.named.id,
    replay_options.named.with,
    { name = "json", help = "report as JSON" },
  },
  most = 2,
  run = function(arguments, options)
    local path, rule = arguments[1], arguments[2]
    local misuse = not rule and "name the recording and the rule" or replay_options.read_numbers(options)
    if misuse then return 2, misuse end
    local replay = yomp.replay(path, { with = options.with })
    replay_options.warn(replay)
    replay:seek(options.tick or replay.last_tick)
    local character, problem = replay_options.character(replay, options.id)
    if not character then return 1, problem end
    local why = character:why(rule)
    if options.json then
      print(
        json.encode { file = path, rule = rule, tick = replay.tick, character = character.id, why = why }
      )
    else
      local who = ("character %d (%s, %s)"):format(character.id, character.character, character.weapon)
      local own = replay.world.tick
      local restored = own == replay.tick and "" or (" (the world's %d, after a restore)"):format(own)
      print(("tick %d%s, %s:\n%s"):format(replay.tick, restored, who, why))
    end
    return 0
  end,
}
