#!/usr/bin/env bash
# Drives the timeline and the ghosts in the real window, under Xvfb. Usage: time_test.sh PATH/TO/yomp
#
# The hero is a survivor on a flat floor, which is at its full speed from the first tick of a held key.
set -u

# shellcheck source=tests/window/tools.sh
source "$(dirname "$0")/tools.sh"

readonly OLD_PATH='^[23].[89].[ef].$' NEW_PATH='^[ef].[34].[89].$'
readonly RESUME_BUTTON='^ffb054$'
readonly STRIP_Y=338 # in a window 400 high

write_jog() { write profiles/characters/survivor.lua <<<"return { extends = 'survivor', speed = { jog = $1 } }"; }
tick_is() { ask && (($(tick) == $1)); }
strip_is_open() { on_screen "$RESUME_BUTTON"; }
ahead_is() { state_has "at = { 0.000, 0.000, $1 }"; }

render_draws_ghosts_only_if_asked_and_if_there_was_input() {
  mkdir fast
  (cd fast && write_jog 9)
  echo 'local world = require("yomp").world { record = true }
    local hero = world:spawn {}
    world:step(30)
    assert(world:save_recording "still.yomprec")
    hero:input { move = { 0, 1 } }
    world:step(120)
    assert(world:save_recording "jog.yomprec")' >jog.lua
  local render=("$yomp" render --size 160x90 --quality low --with fast)
  "$yomp" run jog.lua && "${render[@]}" jog.yomprec --out plain.png 2>>"$log" && not logged '^ghosts' &&
    "${render[@]}" jog.yomprec --ghosts --out ghosts.png 2>>"$log" &&
    logged '^ghosts: 9.00 m apart after 2.5 s' && not cmp -s plain.png ghosts.png &&
    not "${render[@]}" still.yomprec --ghosts --out none.png 2>>"$log" && logged 'character 1 has no input'
}

# Twenty ticks at 4.5 m/s are 1.5 m.
twenty_steps_are_twenty_ticks() {
  start_display 640x400 && open_window play flat --character survivor &&
    xdotool key p && ask && start=$(tick) &&
    xdotool keydown w key --repeat 20 period keyup w && eventually tick_is $((start + 20)) && ahead_is -1.500
}

a_saved_profile_raises_two_ghosts() {
  not on_screen "$NEW_PATH" && write_jog 7.5 &&
    eventually logged '^ghosts: 1.00 m apart' && eventually on_screen "$OLD_PATH" && on_screen "$NEW_PATH" &&
    xdotool key F8 && eventually not on_screen "$NEW_PATH" && ahead_is -1.500
}

the_past_is_under_the_rules_of_its_time() {
  xdotool key --repeat 8 semicolon && eventually tick_is $((start + 12)) && ahead_is -0.900
}

resuming_goes_on_under_the_new_rules() {
  xdotool key Return p && eventually logged "^resumed at tick $((start + 12))" &&
    xdotool keydown w key --repeat 8 period keyup w && eventually ahead_is -1.900
}

the_strip_scrubs_and_nothing_is_lost() {
  xdotool key semicolon && ask && local now && now=$(tick) &&
    eventually strip_is_open && xdotool mousemove 20 "$STRIP_Y" mousedown 1 && eventually tick_is 0 && xdotool mouseup 1 &&
    ahead_is 0.000 && xdotool key End && eventually ahead_is -1.900 && ask && (($(tick) > now))
}

one_key_saves_a_recording_that_verifies() {
  xdotool key F9 F9 && eventually logged 'recordings/play-2.yomprec' && close_window &&
    "$yomp" replay recordings/play-1.yomprec | grep -q verified
}

a_recording_opens_with_the_same_keys_and_can_be_taken_over() {
  open_window replay recordings/play-1.yomprec --view --tick $((start + 10)) && ahead_is -0.750 &&
    xdotool key semicolon && eventually ahead_is -0.675 &&
    write_jog 10.5 && eventually logged '^ghosts: 0.90 m apart' &&
    xdotool key Return p keydown w key --repeat 3 period keyup w && eventually ahead_is -1.200 && close_window
}

: >"$log"
check render_draws_ghosts_only_if_asked_and_if_there_was_input

# Each of these goes on from the one before, so the first failure ends the run.
check twenty_steps_are_twenty_ticks &&
  check a_saved_profile_raises_two_ghosts &&
  check the_past_is_under_the_rules_of_its_time &&
  check resuming_goes_on_under_the_new_rules &&
  check the_strip_scrubs_and_nothing_is_lost &&
  check one_key_saves_a_recording_that_verifies &&
  check a_recording_opens_with_the_same_keys_and_can_be_taken_over
finish
