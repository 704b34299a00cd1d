#!/bin/sh
# Draws the README's animation and the playground's screenshots, beside this file. It needs pngquant.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
yomp=$images/../../bin/yomp
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$yomp" run "$images/playground.lua"
mkdir -p tuned/profiles/characters
echo 'return { extends = "soldier", jump = { height = 1.45 } }' >tuned/profiles/characters/soldier.lua

# The run as it was played, and then as ghosts. Two of yomp's GIFs join, less one's end and the other's start.
film() {
  "$yomp" render gaps.yomprec --tick 165 --bare --size 960x440 --camera 7.4,4.5,-11.6,-5,-8,37 "$@"
}
film --seconds 2.8 --out played.gif
film --seconds 3.8 --with tuned --ghosts --out ghosts.gif
{ head -c -1 played.gif && tail -c +33 ghosts.gif; } >"$images/playground.gif"

shoot() {
  name=$1 && shift
  "$yomp" render "$@" --out picture.png
  pngquant --force --speed 1 --output "$images/$name.png" picture.png
}
shoot gym gym --weapon rifle --size 1088x612
shoot debug stairs.yomprec --tick 200 --bare --panels graphs,debug_drawing --camera -11.9,2.7,-16.2,36,-13,48 \
  --size 1088x612
shoot turntable flat --weapon rifle --bare --panels turntable --size 1088x612
shoot menu planets --bare --panels menu --size 800x400
shoot help flat --bare --panels help --size 1088x612
shoot harbour harbour --bare --camera 20,11,24,27,-13,42 --size 800x400
shoot planets planets --bare --camera 26,8,36,22,-19,46 --size 800x400
shoot factory factory --bare --camera 11,11,11,20,-17,40 --size 800x400
