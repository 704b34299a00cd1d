#!/bin/sh
# Draws the pictures of time.md, beside this file. It needs pngquant.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
yomp=$images/../../bin/yomp
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p profiles/characters tuned/profiles/characters
"$yomp" run "$images/time.lua"
"$yomp" render hops.yomprec --with tuned --ghosts --tick 136 --out ghosts.png
"$yomp" render laps.yomprec --tick 1420 --panels timeline,graphs --out timeline.png
for name in ghosts timeline; do
  pngquant --force --speed 1 --output "$images/$name.png" "$name.png"
done
