local core = require "yomp.core"
local json = require "yomp.json"
local replay_options = require "yomp.replay_options"
local view_options = require "yomp.view_options"
local yomp = require "yomp"

---@param path string
---@param options table<string, any>
---@return integer status
local function verify(path, options)
  local replay = yomp.replay(path, { with = options.with })
  local same, verdict = replay:verify()
  local compared = replay.same_simulation or options.with ~= nil
  local seconds = (replay.last_tick - replay.first_tick) / replay.world.hz
  if options.json then
    print(json.encode {
      file = path,
      ok = same == true,
      verified = same == true and compared,
      first_tick = replay.first_tick,
      last_tick = replay.last_tick,
      seconds = seconds,
      cut_short = replay.cut_short,
      simulation = replay.simulation,
      changed = replay.changed,
      notes = replay_options.notes(replay),
      difference = verdict,
    })
  elseif verdict then
    io.stderr:write(("%s: %s\n"):format(path, verdict.message))
  else
    replay_options.warn(replay)
    local outcome = options.with and "the same under " .. options.with
      or compared and "verified"
      or "played"
    local span = ("ticks %d to %d (%.1f s)"):format(replay.first_tick, replay.last_tick, seconds)
    print(("%s: %s %s"):format(path, span, outcome))
  end
  return same and 0 or 1
end

---@param path string
---@param options table<string, any>
---@param write fun(text: string)
local function export(path, options, write)
  local replay = yomp.replay(path, { with = options.with })
  replay_options.warn(replay)
  if options.csv then return require "yomp.replay_csv"(replay, options.id, write) end
  write(require "yomp.promote"(path, { with = options.with }))
end

---@param path string
---@param out? string
---@param options table<string, any>
---@return integer status
---@return string? problem
local function export_to(path, out, options)
  if not out or out == "-" then
    export(path, options, io.write)
    return 0
  end
  if core.path_kind(out) and core.path_kind(path) and core.real_path(out) == core.real_path(path) then
    return 2, ("%s is the recording itself"):format(out)
  end
  local parts = {}
  export(path, options, function(text) parts[#parts + 1] = text end)
  -- A scenario is edited once it is written, so one that is there stays.
  local written, problem = core.write_file(out, table.concat(parts), options.csv)
  if written then print("wrote " .. out) end
  return written and 0 or 1, problem
end

---@param options table<string, any>
---@return string? problem
local function stray_view_option(options)
  for _, name in ipairs { "tick", "ghosts", "debug", "quality", "panels", "size" } do
    if options[name] then return ("--%s goes with --view"):format(name) end
  end
end

---@type yomp.Command
return {
  usage = "FILE [--csv [OUT] | --promote [OUT] | --view]",
  summary = "Verify a recording, watch it, or write it as a scenario or a table.",
  example = "yomp replay fall.yomprec --with ../tuned",
  options = {
    replay_options.named.with,
    { name = "promote", help = "write it as a scenario, to OUT or the standard output" },
    { name = "csv", help = "write its values by tick, to OUT or the standard output" },
    { name = "view", help = "play it in the window" },
    { name = "tick", value = "N", help = "with --view: start paused at this tick" },
    replay_options.named.id,
    replay_options.named.ghosts,
    view_options.debug,
    view_options.quality,
    view_options.panels,
    view_options.size,
    { name = "json", help = "report as JSON" },
  },
  most = 2,
  run = function(arguments, options)
    local path, out = arguments[1], arguments[2]
    if out and out:find "%.yomprec$" and not path:find "%.yomprec$" then
      path, out = out, path
    end
    local jobs = {}
    for _, job in ipairs { "promote", "csv", "view", "json" } do
      if options[job] then jobs[#jobs + 1] = "--" .. job end
    end
    local exports = options.csv or options.promote
    local problem = not path and "name the recording"
      or jobs[2] and ("%s and %s cannot go together"):format(jobs[1], jobs[2])
      or out and not exports and ("unexpected argument '%s'"):format(out)
      or not options.view and stray_view_option(options)
      or options.id and not (options.view or options.csv) and "--id goes with --view or --csv"
      or replay_options.read_numbers(options)
    if problem then return 2, problem end
    if exports then return export_to(path, out, options) end
    if options.view then return view_options.open_recording("play", path, options) end
    return verify(path, options)
  end,
}
