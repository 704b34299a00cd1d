-- `yomp serve` and its clients as real processes, over loopback UDP.
local scratch = require "tests.scenarios.scratch_folder"

-- `serve ARGUMENT...` leaves a server running as $server, at $address. `logged TEXT [FILE]` waits.
local TOOLS = [[
unset YOMP_SECRET
logged() {
  for _ in $(seq 1500); do grep -q "$1" "${2:-log}" && return; sleep 0.02; done
  cat log >&2
  false
}
serve() {
  : >log
  "$program" serve flat --port 0 --seconds 60 "$@" >log 2>&1 &
  server=$!
  trap 'kill $server 2>/dev/null || :' EXIT
  logged ^listening
  address=$(sed -n 's/^listening on \([0-9.]*:[0-9]*\):.*/\1/p' log)
}
]]

local function shell(folder, script)
  local program = ("program=%s\n"):format(require("yomp.markup").shell(os.getenv "YOMP" or ""))
  return folder:shell(program .. TOOLS .. script)
end

-- It walks a metre, and waits to see itself and the other where the server's rules say that they rest.
local CLIENT = [[
local process, yomp = require "yomp.process", require "yomp"
io.stdout:setvbuf "line"
local client = yomp.client { address = arg[1], weapon = arg[2], pose = false }
local before = process.now()
local function play_until(condition)
  while client.phase ~= "ended" and not condition() do
    process.sleep(0.01)
    local now = process.now()
    client:advance(now - before)
    before = now
  end
  if client.phase == "ended" then
    print("ended: " .. client.message)
    os.exit(0, true)
  end
end
play_until(function() return client.hero and #client.world:characters() == 2 end)
client.hero:input { move = { 0, 1 } }
play_until(function() return client.vars["walked" .. client.hero.id] end)
client.hero:input { move = { 0, 0 } }
play_until(function()
  local agreed = 0
  for _, each in ipairs(client.world:characters()) do
    local z = client.vars["rests" .. each.id]
    -- Another character is sent to a millimetre.
    local within = each == client.hero and 0 or 0.001
    if z and math.abs(each.position.z - z) <= within then agreed = agreed + 1 end
  end
  return agreed == 2
end)
print("agreed, with " .. client.hero.weapon)
play_until(function() return arg[3] end)
client:close()
]]

local GAME = [[
return { tick = function(server)
  for _, player in ipairs(server.players) do
    local hero = player.hero
    if hero.position.z < player.wish.at.z - 1 then
      server.vars["walked" .. hero.id] = true
      server.vars["rests" .. hero.id] = hero.speed == 0 and hero.position.z or nil
    end
  end
end }
]]

scratch.scenario("two clients play on a server, which reloads, records and says farewell", function(t, folder)
  folder:write("client.lua", CLIENT)
  folder:write("game.lua", GAME)
  folder:write("maps/flat.lua", 'return { { kind = "box", size = { 99, 1, 99 }, at = { 0, -0.5, 0 } } }')
  local status, output, errors = shell(folder, [[
serve --script game.lua --record game.yomprec --hz 30
yomp run client.lua "$address" rifle >first &
first=$!
logged 'player 1 joined'
yomp run client.lua "$address" pistol leaves >second &
second=$!
logged . first
wait $second
logged 'player 2 left'
echo 'return {' >new && mv new maps/flat.lua
logged 'reload failed'
echo 'return { { kind = "box", size = { 98, 1, 98 }, at = { 0, -0.5, 0 } } }' >new && mv new maps/flat.lua
logged reloaded
kill -TERM $server
wait $server
wait $first
cat first second
yomp replay game.yomprec >verified]])
  t:equal({ status, errors }, { 0, "" })
  t:equal(output, "agreed, with rifle\nended: the server has closed\nagreed, with pistol\n")
  local log = folder:read("log"):gsub(":%d+: flat", ":N: flat"):gsub("tick %d+", "tick N")
  t:equal(
    (log:gsub("(lua:)%d: [^\n]*", "%1")),
    [[
listening on 127.0.0.1:N: flat at 30 Hz
player 1 joined as survivor with rifle
player 2 joined as survivor with pistol
player 2 left
reload failed: maps/flat.lua:
reloaded at tick N
closed at tick N
]]
  )
end)

scratch.scenario("a server refuses what it cannot do, before it listens", function(t, folder)
  folder:write("short", "1234567\n")
  folder:write("lines", "a long secret\nand more\n")
  folder:write("early.lua", 'return {\nstart = function(server)\nserver:emit("x", nil, { too = 1 })\nend }')
  for _, case in ipairs {
    { "serve flat --port 65536", 2, "--port must be a whole number from 0 to 65535, not '65536'" },
    { "serve flat --port 0 --secret=hush-hush", 2, "unknown option '--secret'" },
    { "serve flat --port 0 --secret-file short", 1, "a join secret needs at least 8 characters" },
    { "serve flat --port 0 --secret-file lines", 1, "lines:1: the join secret must be one line of text" },
    { "serve flat --port 0 --script early.lua", 1, "early.lua:3: unknown key 'too'" },
    -- No machine has this address, which is kept for documentation.
    { "serve flat --port 0 --bind 192.0.2.1", 1, "not loopback, so a server there needs a join secret" },
    { "play --port 0", 2, "--port needs --host" },
    { "play gym --join 127.0.0.1", 2, "with --join, the map is for the server to choose" },
  } do
    local status, output, errors = shell(folder, "yomp " .. case[1])
    t:equal({ status, output }, { case[2], "" }, case[1])
    t:ok(errors:find(case[3], 1, true) and not errors:find "hush" and not errors:find "1234567", errors)
  end
end)

scratch.scenario("an error in a server's script ends it, with the line", function(t, folder)
  folder:write("late.lua", "return { tick = function(server)\nserver:emit('x', nil, { too = 1 })\nend }")
  local status, _, errors = shell(folder, "yomp serve flat --port 0 --seconds 1 --script late.lua")
  t:equal({ status, errors }, { 1, "late.lua:2: unknown key 'too' (did you mean 'to'?)\n" })
end)

scratch.scenario("a server closes after its seconds, and its log holds no control", function(t, folder)
  folder:write("maps/a\27[2J\194\155b.lua", 'return { { kind = "box", size = { 9, 1, 9 } } }')
  local status, output = shell(folder, "yomp serve maps/a*b.lua --port 0 --seconds 0.1")
  t:equal(status, 0)
  t:equal(output:match ": (.*)", "maps/a?[2J?b.lua at 60 Hz\nclosed at tick 6\n")
end)
