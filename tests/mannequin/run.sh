#!/bin/sh
# Checks that the generated mannequin is valid glTF, and the same wherever it is made: run.sh GLB TOOLS_FOLDER
set -eu

glb=$1
version=2.0.0-dev.3.10
validator=$2/gltf-validator-$version
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

if [ ! -d "$validator/node_modules/gltf-validator" ]; then
    echo "Installing gltf-validator in $2"
    mkdir -p "$validator"
    npm install --silent --no-audit --no-fund --no-save --ignore-scripts --prefix "$validator" \
        "gltf-validator@$version" || fail "Cannot install gltf-validator $version with npm."
fi
NODE_PATH=$(cd "$validator/node_modules" && pwd) node tests/mannequin/validate.js "$glb"

# The system's sine, powers and their kin round differently from machine to machine, so this run has none.
# It also visits a table's keys in another order, as every run of LuaJIT may.
exact_maths='local m = math
math = { abs = m.abs, ceil = m.ceil, floor = m.floor, fmod = m.fmod, huge = m.huge, max = m.max, min = m.min,
         modf = m.modf, pi = m.pi, sqrt = m.sqrt }'
luajit -joff -e "$exact_maths" scripts/mannequin/build.lua "$scratch/interpreted.glb"
cmp "$glb" "$scratch/interpreted.glb" || fail "The mannequin differs from one run to the next."
for source in scripts/mannequin/*.lua scripts/mannequin/*/*.lua; do
    luajit -bl "$source" "$scratch/bytecode"
    ! grep -qE '^[0-9]+ +(=> +)?POW ' "$scratch/bytecode" || fail "$source uses ^, which is the system's pow."
done
echo "ok: the mannequin is the same on each run, and needs no inexact maths"
