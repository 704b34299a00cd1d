#!/usr/bin/env bash
# A host and two clients in real windows, over loopback UDP. Usage: network_test.sh PATH/TO/yomp
set -u

# shellcheck source=tests/window/tools.sh
source "$(dirname "$0")/tools.sh"

readonly FAULT=8c1d24 # the colour of a notice of trouble
readonly SMALL=(--size 320x200 --quality low)
declare -A windows processes
unset YOMP_SECRET

# Keys go to that one's window, and `logged` reads what it writes from now on.
turn_to() {
  window=${windows[$1]} log=$folder/$1.log
  seen=$(wc -l <"$log")
  xdotool windowfocus --sync "$window"
}

window_of() { window=$(xdotool search --onlyvisible --pid "$1" 2>/dev/null); }

# open NAME X ARGUMENT...
open() {
  log=$folder/$1.log seen=0
  "$yomp" play "${@:3}" 2>"$log" &
  processes[$1]=$! player="$player $!"
  eventually window_of $! && windows[$1]=$window && xdotool windowmove "$window" "$2" 0 && eventually answers
}

# The last report's line for the other player who holds that weapon.
other_with() { tac "$log" | sed '1d; /^tick /q' | grep "^character .*; $1\$"; }
sees() { ask && other_with "$1" >/dev/null; }
sees_no() { not sees "$1"; }
place_in() { local after=${1#*\{} && echo "${after%%\}*}"; }

# Another character is sent to a millimetre, and both are printed to one.
sees_at() {
  sees "$1" && awk -F, -v other="$(place_in "$(other_with "$1")")" '
    { split(other, at); for (i = 1; i <= 3; i++) if (($i - at[i]) ^ 2 > 0.0015 ^ 2) exit 1 }' <<<"$2"
}

has_gone_past() { ask && awk -F, -v z="$1" '{ exit !($3 < z) }' <<<"$(place_in "$state")"; }

# walks NAME WEAPON Z WITNESS: the witness sees it where it then rests.
walks() {
  turn_to "$1" && xdotool keydown w && eventually has_gone_past "$3" && xdotool keyup w &&
    eventually state_has 'idle, 0.00 m/s' && eventually is_seen_by "$@"
}

is_seen_by() { turn_to "$1" && ask && local at && at=$(place_in "$state") && turn_to "$4" && sees_at "$2" "$at"; }

a_host_takes_two_clients_who_know_its_secret() {
  start_display 640x400 || return
  echo 'open sesame' >secret
  # The first client's character is taken away as the second leaves, and given back after half a second.
  cat >game.lua <<'LUA'
local back_at
return {
  join = function(_, player) return player.number == 0 and { weapon = "bow" } or nil end,
  leave = function(server)
    server.world:despawn(server.players[2].hero)
    back_at = server.world.tick + 30
  end,
  tick = function(server)
    if server.world.tick == back_at then server:spawn(server.players[2], { weapon = "knife" }) end
  end,
}
LUA
  open host 0 flat --host --port 0 --secret-file secret --script game.lua "${SMALL[@]}" || return
  address=$(sed -n 's/^listening on \([0-9.]*:[0-9]*\):.*/\1/p' "$log")
  YOMP_SECRET='open sesame' open first 320 --join "$address" --weapon rifle "${SMALL[@]}" &&
    open second 0 --join "$address" --weapon pistol --secret-file secret "${SMALL[@]}" &&
    xdotool windowmove "$window" 0 200 && eventually sees rifle && eventually sees bow &&
    turn_to first && eventually sees pistol
}

one_is_killed_midway() {
  turn_to second && xdotool keydown w && eventually has_gone_past -1 &&
    kill -KILL "${processes[second]}" && xdotool keyup w
  wait "${processes[second]}" 2>/dev/null
  (($? == 128 + 9))
}

the_others_go_on_and_agree() { walks first rifle -2 host && walks host bow -2 first; }

one_without_the_secret_is_refused() {
  "$yomp" play --join "$address" "${SMALL[@]}" 2>refused
  (($? == 1)) && grep -q "^yomp: cannot join: the join secret is not the server's\$" refused
}

time_and_tuning_are_refused() {
  for name in host first; do
    turn_to $name && ask && local before && before=$(tick) && xdotool key p F2 && ask && ask &&
      logged '^Time is shared' && logged 'cannot (follow unsaved|be tuned)' && (($(tick) > before)) || return
  done
}

the_dead_one_times_out_and_a_script_may_replace_a_character() {
  log=$folder/host.log seen=0
  eventually logged '^player 2 left \(timeout\)$' && turn_to host && eventually sees knife && sees_no pistol &&
    walks first knife -2 host
}

a_client_shows_why_the_game_has_ended() {
  not on_screen "$FAULT" && turn_to first && kill -TERM "${processes[host]}" && wait "${processes[host]}" &&
    eventually logged '^the game has ended: the server has closed$' && eventually on_screen "$FAULT" &&
    not grep -q sesame ./*.log
}

: >"$log"
check a_host_takes_two_clients_who_know_its_secret &&
  check one_is_killed_midway &&
  check the_others_go_on_and_agree &&
  check one_without_the_secret_is_refused &&
  check time_and_tuning_are_refused &&
  check the_dead_one_times_out_and_a_script_may_replace_a_character &&
  check a_client_shows_why_the_game_has_ended
finish
