#!/bin/sh
# Holds the definitions that `yomp new project` writes against lua-language-server: run.sh YOMP TOOLS_FOLDER
# The checker must be on PATH or in that folder, where scripts/build/lua_language_server.sh puts it.
set -eu

yomp=$1 tools=$(cd "$2" && pwd) source=$PWD
PATH=$PATH:$tools/lua-language-server/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$yomp" new project game >/dev/null
cd game
"$yomp" new character scout >/dev/null

# Fails unless the lines that are flagged are exactly those that end in "-- wrong".
expect_flags() {
    lua-language-server --check . --checklevel Warning --logpath "$scratch/log" --metapath "$scratch/meta" \
        >"$scratch/report" || true
    grep -q 'Diagnosis complete' "$scratch/report" || { cat "$scratch/report" && exit 1; }
    grep -rn -e '-- wrong$' . | sed 's|^\./||' | cut -d: -f1,2 | sort -u >"$scratch/wanted"
    sed 's/\x1b\[[0-9;]*m//g' "$scratch/report" | grep -o '[a-z_/]*\.lua:[0-9][0-9]*' | sort -u >"$scratch/found"
    diff "$scratch/wanted" "$scratch/found" || { cat "$scratch/report" && echo "FAIL  $1" && exit 1; }
    echo "  ok    $1"
}

copy_as() {
    type=$1
    shift
    for file in "$@"; do
        file=${file#"$source/"}
        mkdir -p "$(dirname "$file")"
        sed "s/^return {/---@type yomp.$type\n&/" "$source/$file" >"$file"
    done
}

expect_flags "a new project is clean"

copy_as Profile "$source"/profiles/characters/*.lua "$source"/profiles/weapons/*.lua
copy_as RigProfile "$source"/profiles/rigs/*.lua
copy_as InputProfile "$source/profiles/input.lua"
copy_as Map "$source"/maps/*.lua
expect_flags "so is all the stock content"

sed -i 's/^  speed = { jog\(.*\)sprint\(.*\)/  speed = { jog\1sprnt\2 -- wrong/' profiles/weapons/carbine.lua
grep -q sprnt profiles/weapons/carbine.lua
cat >profiles/weapons/faulty.lua <<'LUA'
---@type yomp.Profile
return {
  extends = "rifle",
  acitons = {}, -- wrong
  ground = { model = "slippy" }, -- wrong
  jump = { height = "high" }, -- wrong
  actions = {
    reload = false,
    idle = { on = "use" }, -- wrong
    fire = {
      on = { hlod = "fire" }, -- wrong
      phases = {
        { name = "shot", seconds = "0.1 * ammo",
          enter = { rays = { damge = 12 } } }, -- wrong
      },
    },
  },
  on_tick = function(c, dt)
    c.velocity.y = c.velocity.y + dt
    c:emit(5) -- wrong
  end,
}
LUA
cat >maps/faulty.lua <<'LUA'
---@type yomp.Map
return {
  { kind = "box", size = { 1, 1, 1 }, rotation = { 0, 0, 0 } }, -- wrong
  { kind = "cube", size = { 1, 1, 1 } }, -- wrong
}
LUA
cat >scripts/scenarios/faulty.lua <<'LUA'
local yomp = require "yomp"
yomp.scenario("faults", { hz = { 30, 60 } }, function(t, case)
  local hero, world = t:spawn { hz = case.hz }
  t:near(hero.position:length(), hero.facts.air_time)
  t:ok(hero.positon) -- wrong
  t:ok(hero.facts.airborn) -- wrong
  t:wait_untill(hero, "grounded") -- wrong
  world:step "long" -- wrong
end)
LUA
expect_flags "a misspelt key, field or call is flagged on its line"
