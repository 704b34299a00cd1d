#!/usr/bin/env bash
# Types into a panel and works the menu, in the real window. Usage: menu_test.sh PATH/TO/yomp
set -u

# shellcheck source=tests/window/tools.sh
source "$(dirname "$0")/tools.sh"

readonly TRACK=6198c9 CHOSEN_ROW=3b3432 # a slider's, and a list's
readonly ROW=18 NUMBER_X=490            # pixels

the_window_opens_with_the_tuning_panel() {
  start_display 640x400 || return
  mkdir -p maps profiles/characters
  open_window play flat --character survivor --panels tuning && eventually locate "$TRACK" 2
}

# The second slider is the jog's. The hero is let go once the typing starts, and 2 chooses no weapon.
a_typed_value_takes_the_keyboard() {
  xdotool keydown w mousemove "$NUMBER_X" "$y" mousedown 1 && ask && ask &&
    xdotool mouseup 1 type 2.25 && xdotool key Return && seen=$(wc -l <"$log") && eventually answers &&
    eventually state_has 'unarmed, stand, idle, 0.00 m/s' &&
    xdotool keyup w keydown w && eventually state_has ', 2.25 m/s' && xdotool keyup w
}

row_has_moved() { locate "$CHOSEN_ROW" "$1" && [[ "$x $y" != "$2" ]]; }

# choose_new_file N FILE TEXT: the file comes just before the Nth marked row, and so pushes that down.
choose_new_file() {
  eventually locate "$CHOSEN_ROW" "$1" || return
  write "$2" <<<"$3"
  eventually row_has_moved "$1" "$x $y" && xdotool mousemove "$x" $((y - ROW / 2)) click 1
}

# The tuning panel has a marked row too, near the top.
menu_is_shown() { locate "$CHOSEN_ROW" 1 && ((y > 100)); }

a_new_map_is_in_the_menu_and_keeps_the_unsaved_value() {
  xdotool key F2 F5 && eventually menu_is_shown &&
    choose_new_file 1 maps/field.lua 'return { { kind = "box", size = { 4000, 1, 4000 }, at = { 0, 6.5, 0 } } }' &&
    eventually logged '^playing: survivor on field$' &&
    xdotool keydown w && eventually state_has ', 2.25 m/s' && [[ $state == *', 7.000, '* ]]
}

closing_names_what_was_not_saved() {
  xdotool keyup w && close_window &&
    logged '^not saved to profiles/characters/survivor.lua: speed.jog = 2.25$'
}

: >"$log"
check the_window_opens_with_the_tuning_panel &&
  check a_typed_value_takes_the_keyboard &&
  check a_new_map_is_in_the_menu_and_keeps_the_unsaved_value &&
  check closing_names_what_was_not_saved
finish
