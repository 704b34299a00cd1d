-- The command line of `serve`, `play --host` and `play --join`.

local core = require "yomp.core"

local command_options = {}

---@type yomp.Option[]
command_options.of_server = {
  { name = "port", value = "N", help = "to listen on (24680; 0 for any that is free)" },
  { name = "bind", value = "ADDRESS", help = "to listen at (127.0.0.1); all but loopback need a secret" },
  { name = "script", value = "FILE", help = "the game's rules, as a table of hooks" },
  { name = "hz", value = "N", help = "ticks a second (60)" },
  { name = "max-players", value = "N", help = "who may join (64)" },
  { name = "record", value = "FILE", help = "stream a recording there" },
  { name = "seconds", value = "N", help = "close after that long" },
}

---@type yomp.Option
command_options.secret_file =
  { name = "secret-file", value = "FILE", help = "holds the join secret (or else YOMP_SECRET does)" }

local NUMBERS = {
  { name = "port", least = 0, most = 65535, whole = true },
  { name = "hz", least = 12.5, most = 300 },
  { name = "max-players", least = 1, most = 256, whole = true },
  { name = "seconds", least = 0, most = 1e9 },
}

---Turns the text of each number into the number.
---@param options table<string, any>
---@return string? problem
function command_options.read_numbers(options)
  for _, rule in ipairs(NUMBERS) do
    local text = options[rule.name]
    local number = text and text:find(rule.whole and "^%d+$" or "^[%d.]+$") and tonumber(text)
    if text and not (number and number >= rule.least and number <= rule.most) then
      local kind = rule.whole and "a whole number" or "a number"
      return ("--%s must be %s from %s to %s, not '%s'"):format(rule.name, kind, rule.least, rule.most, text)
    end
    options[rule.name] = number
  end
  return nil
end

---It is never an argument, since every user of the machine can read those.
---@param options table<string, any>
---@return string?
function command_options.secret(options)
  local path = options["secret-file"]
  if not path then
    local given = os.getenv "YOMP_SECRET"
    return given ~= "" and given or nil
  end
  local text, problem = core.read_text(path)
  local secret = (text or error(problem, 0)):match "^([^%z\r\n]+)\r?\n?$"
  return secret or error(path .. ":1: the join secret must be one line of text", 0)
end

return command_options
