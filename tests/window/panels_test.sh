#!/usr/bin/env bash
# Drives the debug drawing, the graphs and the turntable in the real window. Usage: panels_test.sh PATH/TO/yomp
set -u
# shellcheck source=tests/window/tools.sh
source "$(dirname "$0")/tools.sh"

readonly WIDTH=800 HEIGHT=520 TRACK=660 ROW=19 # an x on every slider's track, and a widget's height
readonly BONE='994[cd]ff' # its green of 0.3 lies halfway between two bytes
readonly REFUSAL=ff8a8a GRIP=33ffe5 SOCKET=7cc4ff SAVE=ffb054
readonly WEAPON=profiles/weapons/carbine.lua RIG=profiles/rigs/mannequin.lua

# rows_of COLOUR: the y of each such pixel in the right half of the screen, from the top.
rows_of() {
  pixels | tail -n $((WIDTH * HEIGHT)) |
    awk -v colour="$1" -v width=$WIDTH '$1 == colour && (NR - 1) % width > width / 2 { print int((NR - 1) / width) }'
}

click() { xdotool mousemove "$1" "$2" && ask && xdotool mousedown 1 && ask && xdotool mouseup 1 && ask; }

click_first_slider_under() { click $TRACK $(($(rows_of "$1" | tail -n 1) + ROW - 6)); }

save() { click $((WIDTH - 40)) $(($(rows_of $SAVE | tail -n 1) - 4)); }

the_window_opens() {
  mkdir -p profiles/weapons
  printf 'return {\n  extends = "rifle",\n  model = { grip = { -0.05, -0.02, -0.23 } }, -- the hand\n}\n' >$WEAPON
  start_display ${WIDTH}x$HEIGHT && open_window play flat --weapon carbine
}

the_skeleton_shows_until_its_key_is_pressed_again() {
  not on_screen "$BONE" && xdotool key F3 && eventually on_screen "$BONE" &&
    xdotool key F3 && eventually not on_screen "$BONE"
}

the_graphs_explain_a_refusal() {
  xdotool key F4 && ask && not on_screen $REFUSAL && xdotool key r && eventually on_screen $REFUSAL &&
    xdotool key F4 && eventually not on_screen $REFUSAL
}

a_grip_is_moved_and_saved_in_place() {
  xdotool key F6 && eventually on_screen $GRIP && click_first_slider_under $GRIP && save &&
    eventually logged "saved .*$WEAPON" && not grep -q '{ -0.05,' $WEAPON &&
    grep -Eq '^  model = \{ grip = \{ [-0-9.]+, -0.02, -0.23 \} \}, -- the hand$' $WEAPON
}

a_stock_socket_is_overridden_in_the_folder() {
  click_first_slider_under $SOCKET && save && eventually logged "saved .*$RIG" &&
    grep -q 'hand_r' $RIG && not grep -q '{ 0.08,' $RIG && "$yomp" check $RIG $WEAPON >>"$log"
}

a_smaller_window_keeps_its_panel_in_view() {
  xdotool windowsize "$window" $((WIDTH / 2)) $HEIGHT && ask && ask &&
    [[ -z $(rows_of $GRIP) ]] && on_screen $GRIP
}

: >"$log"
check the_window_opens &&
  check the_skeleton_shows_until_its_key_is_pressed_again &&
  check the_graphs_explain_a_refusal &&
  check a_grip_is_moved_and_saved_in_place &&
  check a_stock_socket_is_overridden_in_the_folder &&
  check a_smaller_window_keeps_its_panel_in_view
finish
