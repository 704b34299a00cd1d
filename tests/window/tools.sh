# shellcheck shell=bash
# What the tests of the real window share. It leaves them in a new folder, with their first argument as $yomp.
#
# The world runs on between two commands, for longer on a busier machine. So a check waits for a state that lasts,
# and one that needs a pose, a view or a layout opens a window of its own.

yomp=$(realpath "${1:?usage: $0 PATH/TO/yomp}")
here=$(dirname "$(realpath "$0")")
folder=$(mktemp -d)
log=$folder/play.log
server='' screen='' player='' window='' passed=0 failed=0 seen=0

readonly PATIENCE=30 # seconds

clean_up() {
  for process in $player $server; do
    kill "$process" 2>/dev/null
    wait "$process" 2>/dev/null
  done
  rm -rf "$folder"
}
trap clean_up EXIT
cd "$folder" || exit 1

# Keep away from the desktop that the test was started from.
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_RUNTIME_DIR=$folder
# Mesa leaks a little and is then unloaded, so a sanitized build has no name to suppress its leaks by.
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0

# YOMP_WINDOW_JITTER=SEED delays each command at random, to expose a check that depends on the machine's speed.
if [[ ${YOMP_WINDOW_JITTER:-} ]]; then
  RANDOM=$YOMP_WINDOW_JITTER
  xdotool() {
    local delays=(0 0 0 0.03 0.06 0.1 0.25 1.5)
    sleep "${delays[RANDOM % ${#delays[@]}]}"
    command xdotool "$@"
  }
fi

# ---- Tools

# check FUNCTION: the function's name is the sentence that it proves.
check() {
  seen=$(wc -l <"$log")
  if "$1"; then
    passed=$((passed + 1))
    echo "ok    ${1//_/ }"
  else
    failed=$((failed + 1))
    echo "FAIL  ${1//_/ }"
    tail -n 8 "$log" | sed 's/^/      /'
    return 1
  fi
}

finish() {
  echo "$passed passed, $failed failed"
  exit $((failed > 0))
}

eventually() {
  local deadline=$((SECONDS + PATIENCE))
  until "$@"; do
    if ((SECONDS >= deadline)); then
      echo "      waited in vain for: $*"
      return 1
    fi
    sleep 0.1
  done
}

not() { ! "$@"; }

# write FILE: from standard input, and in one step, so that the playground never reads half of it.
write() { mkdir -p "$(dirname "$1")" && cat >"$folder/draft" && mv "$folder/draft" "$1"; }

running() { kill -0 "$player" 2>/dev/null; }

# Whether a line has matched since this check began.
logged() { tail -n "+$((seen + 1))" "$log" | grep -Eq -- "$1"; }

reports() { grep -c '^tick ' "$log"; }
more_reports_than() { (($(reports) > $1)); }

# Asks for the hero's state, and leaves it in $state. All input sent before has been taken by then.
ask() {
  local before
  before=$(reports)
  xdotool key F12
  eventually more_reports_than "$before" || finish_early
  state=$(grep '^tick ' "$log" | tail -n 1)
}

finish_early() {
  echo "FAIL  the window has stopped answering"
  tail -n 8 "$log" | sed 's/^/      /'
  failed=$((failed + 1))
  finish
}

state_has() { ask && [[ $state == *"$1"* ]]; }
tick() { local words=${state%%:*} && echo "${words#tick }"; }
tick_has_come() { ask && (($(tick) >= $1)); }
let_ticks_pass() { ask && eventually tick_has_come $(($(tick) + $1)); }

# Xvfb keeps the screen in a file, as 32-bit pixels. Prints each one's colour in turn.
pixels() { od -An -v -tx4 -w4 "$folder/Xvfb_screen0" | cut -c 4-9; }

on_screen() { (($(pixels | grep -c "$1") > 3)); }

# locate COLOUR N: sets $x and $y within the Nth bar of that colour from the top of a screen of 640x400.
# An N of -1 is the last.
locate() {
  read -r x y < <(tail -c $((640 * 400 * 4)) "$folder/Xvfb_screen0" | od -An -v -tx4 -w2560 |
    awk -v bar="(..$1 )(..$1 )(..$1 )(..$1 )" -v wanted="$2" '
      match($0, bar bar bar bar) { if (NR > last + 3) found[++bars] = int(RSTART / 9) + 2 " " NR; last = NR }
      END { print found[wanted < 0 ? bars : wanted] }')
  [[ $y ]]
}

find_window() { window=$(xdotool search --onlyvisible --name '^yomp$' 2>/dev/null); }
answers() { xdotool windowfocus "$window" key F12 2>/dev/null && logged '^tick '; }

# start_display WIDTHxHEIGHT
start_display() {
  screen=$1
  Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "$1x24" -fbdir "$folder" 3>display 2>xvfb.log &
  server=$!
  eventually test -s display || return
  DISPLAY=:$(<display)
  export DISPLAY
}

# open_window ARGUMENT...: it fills the display.
open_window() {
  seen=$(wc -l <"$log")
  "$yomp" "$@" --size "$screen" 2>>"$log" &
  player=$!
  eventually find_window && eventually answers
}

close_window() { xdotool key F10 && eventually not running && wait "$player"; }
