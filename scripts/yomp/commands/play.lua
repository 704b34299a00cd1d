local command_options = require "yomp.net.command_options"
local view_options = require "yomp.view_options"
local yomp = require "yomp"

---@type yomp.Option[]
local OPTIONS = { unpack(view_options.list) }
for _, option in ipairs {
  { name = "join", value = "ADDRESS", help = "play on the server at HOST or HOST:PORT" },
  { name = "accept-profiles", help = "with --join: run the server's Lua where yours differs" },
  command_options.secret_file,
  { name = "host", help = "let others join; the options below are for that" },
  unpack(command_options.of_server),
} do
  OPTIONS[#OPTIONS + 1] = option
end

---@param map string?
---@param options table<string, any>
---@return string?
local function find_misuse(map, options)
  if map and map:lower():find "%.yomprec$" then return "watch a recording with 'yomp replay FILE --view'" end
  if options.host and options.join then return "choose one of --host and --join" end
  for _, option in ipairs(command_options.of_server) do
    if options[option.name] and not options.host then return ("--%s needs --host"):format(option.name) end
  end
  if options["accept-profiles"] and not options.join then return "--accept-profiles needs --join" end
  if options["secret-file"] and not (options.host or options.join) then
    return "--secret-file needs --host or --join"
  end
  local chosen = map and "the map" or options.start and "--start" or options.bots and "--bots"
  if options.join and chosen then return ("with --join, %s is for the server to choose"):format(chosen) end
  return command_options.read_numbers(options) or select(2, view_options.read(options))
end

---@param map string
---@param options table<string, any>
---@return integer status
---@return string? problem
local function host(map, options)
  local wish = { character = options.character, weapon = options.weapon, at = options.start }
  local hosting =
    require "yomp.net.hosting"(map, options, function(line) io.stderr:write(line, "\n") end, wish)
  options.meeting = { peer = hosting.server.core, address = hosting.address, hosting = hosting }
  options.id = hosting.host.hero and hosting.host.hero.id
  local status, problem = view_options.open("play", map, options)
  local unwritten = hosting:close()
  return unwritten and 1 or status, problem or unwritten
end

---@param options table<string, any>
---@return integer status
---@return string? problem
local function join(options)
  local client = yomp.client {
    address = options.join,
    secret = command_options.secret(options),
    character = options.character,
    weapon = options.weapon,
    accept_profiles = options["accept-profiles"],
    desync_path = ("%s/.yomp/desync-%s.yomprec"):format(yomp.dir, os.date "%Y%m%d-%H%M%S"),
  }
  options.meeting = { peer = client.core, address = options.join }
  local status, problem = view_options.open("play", "", options)
  client:close()
  return status, problem
end

---@type yomp.Command
return {
  usage = "[MAP]",
  summary = "Open the playground. Profiles and the map reload as you save them.",
  example = "yomp play gym --character platformer --weapon rifle",
  options = OPTIONS,
  most = 1,
  run = function(arguments, options)
    local problem = find_misuse(arguments[1], options)
    if problem then return 2, problem end
    options.character = options.character or view_options.CHARACTER
    -- A build with no view says so before a socket is opened.
    require "yomp.view"
    if options.join then return join(options) end
    if options.host then return host(arguments[1] or "gym", options) end
    return view_options.open("play", arguments[1] or "gym", options)
  end,
}
