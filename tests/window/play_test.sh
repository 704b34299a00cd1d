#!/usr/bin/env bash
# Drives the real window under Xvfb, as a player would. Usage: play_test.sh PATH/TO/yomp
#
# Nothing here depends on the frame rate: each step waits for what it expects, on the playground's standard
# error (F12 prints the hero's state there) or in the pixels of the screen.
set -u

# shellcheck source=tests/window/tools.sh
source "$(dirname "$0")/tools.sh"

readonly FAULT_PANEL='^8c1d24$' TEXT='^[d-f].[d-f].[d-f].$' # the HUD's red, and nearly white
readonly LOST_HEALTH=e5484d WOUND=ff0033 # on a target's bar, and on its body
readonly MAGENTA='^[8-f].[0-2].[8-f].$' CYAN='^[01].[8-f].[9-f].$' # flag.gltf's, in sun or shade
readonly TRACK=6198c9 ACCENT=ffb054 # a slider's, and a lit button's
readonly SMG=profiles/weapons/smg.lua SURVIVOR=profiles/characters/survivor.lua

# A fault is a red panel with writing on it: white pixels that have red ones close by on their line.
fault_on_screen() {
  pixels | awk -v panel="$FAULT_PANEL" -v text="$TEXT" '
    $1 ~ panel { red++; last = NR }
    $1 ~ text && last && NR - last < 4 { written++ }
    END { exit !(red > 2000 && written > 20) }'
}

write_smg() { printf 'return {\n  extends = "rifle",\n  speed = { %s },\n}\n' "$1" | write "$SMG"; }

png_size() { od -An -j 16 -N 8 -tu1 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'; }
render() { "$yomp" render "$1" --size 320x180 --out "$2" "${@:3}" 2>>"$log"; }

# ---- With no display

render_draws_the_map_with_no_display() {
  render gym gym.png && render gym again.png && render flat flat.png &&
    [[ $(png_size gym.png) == 320x180 ]] && cmp -s gym.png again.png && ! cmp -s gym.png flat.png
}

render_draws_each_tick_of_a_recording() {
  echo 'local world = require("yomp").world { map = "gym", record = true }
    world:spawn({ at = "start" }):input { move = { 0, 1 } }
    world:step(90)
    assert(world:save_recording "jog.yomprec")' >jog.lua
  "$yomp" run jog.lua && render jog.yomprec early.png --tick 10 && render jog.yomprec late.png --tick 90 &&
    render jog.yomprec last.png && cmp -s late.png last.png && not cmp -s early.png late.png
}

# 5,120 m is a whole number of the grid's squares, so only lost precision could tell the two apart.
a_level_far_from_the_origin_looks_the_same() {
  local x
  for x in 0 5120; do
    echo "return { { kind = 'box', size = { 6, 1, 6 }, at = { $x + 0.3, -0.5, $x + 0.1 } } }" >"at_$x.lua"
    render "at_$x.lua" "at_$x.png" || return
  done
  cmp -s at_0.png at_5120.png
}

a_character_is_drawn_from_its_rig_or_else_as_a_capsule() {
  mkdir -p profiles/characters
  echo 'return { extends = "soldier" }' >profiles/characters/pawn.lua
  render flat rigged.png --character pawn &&
    echo 'return { extends = "soldier", rig = false }' >profiles/characters/pawn.lua &&
    render flat capsule.png --character pawn && not cmp -s rigged.png capsule.png
}

sheet() { "$yomp" audit --weapon pistol --filter 'stairs walk up' --sheet "$1" 2>>"$log"; }

the_audit_draws_a_sheet_with_no_display() {
  local path='new sheets/survivor-pistol-stairs_walk_up.png'
  [[ $(sheet 'new sheets') == "$path" && $(png_size "$path") == 1966x* ]]
}

play_refuses_to_run_unseen() {
  timeout "$PATIENCE" "$yomp" play flat 2>>"$log"
  (($? == 1)) && logged 'no display'
}

# ---- In the window

the_window_opens() {
  start_display 640x400 || return
  # A long floor with no start marker, which the playground has to find its own way onto.
  echo 'return { { kind = "box", size = { 4000, 1, 4000 }, at = { 10, 2.5, 20 } } }' >floor.lua
  open_window play floor.lua --character survivor
}

play_starts_on_top_of_a_level_near_its_middle() {
  eventually state_has 'at = { 10.000, 3.000, 20.000 }'
}

a_held_key_moves_the_hero() {
  xdotool keydown w
  eventually state_has ', 4.50 m/s'
}

a_new_weapon_can_be_equipped_with_no_restart() {
  # A new file joins the end of the list, which is one notch of the wheel up from the top.
  "$yomp" new weapon smg --from rifle >>"$log" 2>&1 &&
    xdotool click 4 && eventually logged '^in hand: smg$'
}

an_edit_changes_its_speed() {
  write_smg 'jog = 2.75'
  eventually state_has ', 2.75 m/s' && logged '^reloaded$' && not fault_on_screen
}

a_typo_shows_on_screen_while_play_goes_on() {
  write_smg 'jog = 3.25, sprnt = 6'
  eventually logged "^reload failed: .*smg.lua:3: .*'sprint'" && eventually fault_on_screen &&
    xdotool keyup w && eventually state_has ', 0.00 m/s' &&
    xdotool keydown w && eventually state_has ', 2.75 m/s' &&
    fault_on_screen && (($(grep -c "^reload failed: .*'sprint'" "$log") == 1))
}

mending_the_typo_clears_the_screen() {
  write_smg 'jog = 3.25'
  eventually state_has ', 3.25 m/s' && eventually not fault_on_screen
}

# By name, "axe" would come second and push the others along.
a_new_weapon_takes_no_number_from_the_others() {
  xdotool key 2 && eventually logged '^in hand: ' || return
  local second
  second=$(grep '^in hand: ' "$log" | tail -n 1)
  write profiles/weapons/axe.lua <<<'return { extends = "knife" }'
  xdotool key 1 && eventually state_has '; unarmed,' &&
    xdotool key 2 && eventually state_has "; ${second#in hand: },"
}

a_weapon_that_does_not_load_shows_why_until_it_is_mended() {
  write profiles/weapons/club.lua <<<'return { extends = "knfe" }'
  xdotool key 1 click 4 && eventually logged '^cannot equip club: .*club.lua:1: ' &&
    eventually fault_on_screen || return
  write profiles/weapons/club.lua <<<'return { extends = "knife" }'
  eventually logged '^in hand: club$' && eventually not fault_on_screen
}

the_mouse_turns_the_view_unless_it_is_free() {
  xdotool click 1 && ask && ask && ask &&
    xdotool mousemove_relative -- -100 0 && eventually state_has 'yaw = 10.0;' &&
    xdotool key Escape && ask && ask && ask &&
    xdotool mousemove_relative -- -50 0 && ask && state_has 'yaw = 10.0;'
}

# The key goes up while the root window has the focus, so its release never arrives.
losing_the_focus_lets_go_of_the_keys() {
  local root
  root=$(xdotool search --maxdepth 0 --name '' 2>/dev/null)
  not state_has ', 0.00 m/s' && xdotool windowfocus "$root" keyup w && eventually answers &&
    eventually state_has ', 0.00 m/s'
}

saved_keys_work_at_once_and_outlast_a_typo() {
  write profiles/input.lua <<<'return { actions = { back = "i" } }'
  eventually logged '^input reloaded$' || return
  write profiles/input.lua <<<'return { actions = { bakc = "i" } }'
  eventually logged "^input failed: .*input.lua:1: .*'back'" && eventually fault_on_screen &&
    xdotool keydown i && eventually not state_has ', 0.00 m/s' && xdotool keyup i &&
    rm profiles/input.lua && eventually not fault_on_screen
}

a_paused_world_moves_one_tick_at_a_time() {
  xdotool key p && ask || return
  local paused_at
  paused_at=$(tick)
  xdotool key period period && ask && (($(tick) == paused_at + 2))
}

a_tap_between_two_ticks_is_a_jump() {
  xdotool key BackSpace period && state_has ', 3.000, ' &&
    xdotool key space period period && not state_has ', 3.000, '
}

a_fall_off_a_reloaded_level_ends_at_its_start() {
  write floor.lua <<<'return { { kind = "box", size = { 4, 1, 4 }, at = { -50, 6.5, 90 } } }'
  xdotool key p && eventually state_has 'at = { -50.000, 7.000, 90.000 }'
}

target_is_whole() { ask && logged '^target_1: health = 100$'; }

a_marker_gets_a_whole_target() {
  close_window || return
  write profiles/weapons/club.lua <<<'return { extends = "rifle" }'
  write floor.lua <<<'return { { kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } },
    { kind = "marker", name = "start" }, { kind = "marker", name = "target_1", at = { 0.85, 0, -3 } } }'
  open_window play floor.lua --character survivor --weapon club &&
    eventually target_is_whole && not on_screen "$LOST_HEALTH"
}

# The sky and the floor are both light, and the status is dark.
status_reaches_the_hero() { [[ $(pixels | tail -n $((640 * 160 - 12)) | sed -n 1p) == [0-5]* ]]; }

# The hero faces the way that it started, and is given the time to raise its gun.
the_status_makes_way_for_an_aiming_hero() {
  eventually status_reaches_the_hero && xdotool click 1 && ask && ask &&
    xdotool mousedown 3 && let_ticks_pass 60 && eventually not status_reaches_the_hero
}

# The world is paused, so the mark stays for as long as the test needs.
a_shot_at_the_target_lowers_its_health_and_shows() {
  xdotool key p click 1 key --repeat 3 period && ask && ask && logged '^target_1: health = [0-9]{2}$' &&
    eventually on_screen "$LOST_HEALTH" && eventually on_screen "$WOUND"
}

# without_ghosts COMMAND...: runs an edit, and hides the ghosts that it raises, which could cover the flag.
without_ghosts() {
  seen=$(wc -l <"$log")
  "$@" && eventually logged '^ghosts: ' && xdotool key F8 && ask && ask
}

edit_flag() { without_ghosts sed -i "$1" flag.gltf; }

# The hero is still aiming, so the flag faces the camera.
a_model_is_drawn_with_its_texture_and_follows_edits() {
  local club='return { extends = "rifle", model = { file = "../../flag.gltf", node = "flag" } }'
  not on_screen "$MAGENTA" && cp "$here/flag.gltf" . &&
    without_ghosts write profiles/weapons/club.lua <<<"$club" &&
    eventually on_screen "$MAGENTA" && not on_screen "$CYAN" &&
    edit_flag 's/MASK/OPAQUE/' && eventually on_screen "$CYAN"
}

a_face_turned_away_is_not_drawn_unless_it_is_two_sided() {
  edit_flag 's/"scale": \[-1, 1, 1]/"scale": [1, 1, -1]/' && eventually not on_screen "$MAGENTA" &&
    edit_flag 's/"alphaMode"/"doubleSided": true, &/' && eventually on_screen "$MAGENTA"
}

a_damaged_texture_is_reported_and_left_out() {
  edit_flag 's/base64,iVBOR[^"]*/base64,iVBORw0KGgoAAAAN/' &&
    eventually logged 'flag.gltf: images\[0] is left out' && eventually not on_screen "$MAGENTA"
}

# Opens another window, on a map that has its start at the origin.
go_to_map() {
  xdotool mouseup 3 && close_window && write floor.lua <<<"return { { kind = 'marker', name = 'start' }, $1 }" &&
    open_window play floor.lua --character survivor
}

the_view_turns_with_what_the_hero_rides() {
  go_to_map '{ kind = "box", size = { 4, 1, 4 }, at = { 0, -0.5, 0 }, name = "disc",
    motion = { turn = { 0, 90, 0 }, seconds = 0.4, ease = true, wait = true } },
    { kind = "zone", radius = 1, enter = { start = "disc" } }' &&
    eventually state_has 'yaw = 90.0;'
}

keys_dive_surface_and_climb() {
  go_to_map '{ kind = "box", size = { 9, 1, 9 }, at = { 0, -3.5, 0 } },
    { kind = "water", size = { 9, 4, 9 }, at = { 0, -1, 0 }, density = 0.7 }' &&
    xdotool keydown c && eventually state_has 'at = { 0.000, -3.000' &&
    xdotool keyup c keydown space && eventually state_has 'at = { 0.000, -0.' && xdotool keyup space &&
    go_to_map '{ kind = "box", size = { 9, 1, 9 }, at = { 0, -0.5, 0 } },
      { kind = "box", size = { 9, 900, 1 }, at = { 0, 0, -1 } }' &&
    xdotool keydown y keydown w && eventually state_has ', climb, ' && xdotool keyup w keyup y
}

# The second slider is the jog's, and its track ends at 10 m/s.
dragging_a_slider_changes_the_speed_and_no_file() {
  printf -- '-- Mine\r\nreturn { extends = "survivor", speed = { jog = 4.50 } } -- m/s\r\n' >expected.lua
  write "$SURVIVOR" <expected.lua
  go_to_map '{ kind = "box", size = { 4000, 1, 4000 }, at = { 0, -0.5, 0 } }' &&
    xdotool key F2 keydown w && eventually state_has ', 4.50 m/s' && eventually locate "$TRACK" 2 &&
    xdotool mousemove "$x" "$y" mousedown 1 mousemove 639 "$y" && eventually state_has ', 10.00 m/s' &&
    xdotool mouseup 1 keyup w && cmp expected.lua "$SURVIVOR"
}

save_is_lit() { locate "$ACCENT" -1 && ((y > 350)); }

saving_changes_just_that_number_in_the_file() {
  sed -i 's/4.50/10/' expected.lua
  eventually save_is_lit && xdotool mousemove "$x" "$y" click 1 &&
    eventually logged "^tuning: saved $SURVIVOR$" && cmp expected.lua "$SURVIVOR"
}

the_window_closes_cleanly() { close_window; }

: >"$log"
check render_draws_the_map_with_no_display
check render_draws_each_tick_of_a_recording
check a_level_far_from_the_origin_looks_the_same
check a_character_is_drawn_from_its_rig_or_else_as_a_capsule
check the_audit_draws_a_sheet_with_no_display
check play_refuses_to_run_unseen

# Each of these goes on from the one before, so the first failure ends the run.
check the_window_opens &&
  check play_starts_on_top_of_a_level_near_its_middle &&
  check a_held_key_moves_the_hero &&
  check a_new_weapon_can_be_equipped_with_no_restart &&
  check an_edit_changes_its_speed &&
  check a_typo_shows_on_screen_while_play_goes_on &&
  check mending_the_typo_clears_the_screen &&
  check a_new_weapon_takes_no_number_from_the_others &&
  check a_weapon_that_does_not_load_shows_why_until_it_is_mended &&
  check the_mouse_turns_the_view_unless_it_is_free &&
  check losing_the_focus_lets_go_of_the_keys &&
  check saved_keys_work_at_once_and_outlast_a_typo &&
  check a_paused_world_moves_one_tick_at_a_time &&
  check a_tap_between_two_ticks_is_a_jump &&
  check a_fall_off_a_reloaded_level_ends_at_its_start &&
  check a_marker_gets_a_whole_target &&
  check the_status_makes_way_for_an_aiming_hero &&
  check a_shot_at_the_target_lowers_its_health_and_shows &&
  check a_model_is_drawn_with_its_texture_and_follows_edits &&
  check a_face_turned_away_is_not_drawn_unless_it_is_two_sided &&
  check a_damaged_texture_is_reported_and_left_out &&
  check the_view_turns_with_what_the_hero_rides &&
  check keys_dive_surface_and_climb &&
  check dragging_a_slider_changes_the_speed_and_no_file &&
  check saving_changes_just_that_number_in_the_file &&
  check the_window_closes_cleanly
finish
