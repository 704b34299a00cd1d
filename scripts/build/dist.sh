#!/bin/sh
# Packs the source, with the variables of install.mk set. The same files give the same bytes.
set -eu

name=yomp-$VERSION
mkdir -p "$OUT"
trap 'rm -f "$OUT/$name.list" "$OUT/$name.tar"' EXIT

if [ -e .git ]; then
    git ls-files -z
    time=$(git log -1 --format=%ct)
else
    find . -mindepth 1 -path ./bin/.gitignore -printf '%P\0' -o -path './bin/*' -prune -o -type f -printf '%P\0'
    time=$(date -r Makefile +%s)
fi >"$OUT/$name.list"

LC_ALL=C sort -z -o "$OUT/$name.list" "$OUT/$name.list"
tar --create --file "$OUT/$name.tar" --null --files-from "$OUT/$name.list" --transform "s|^|$name/|" \
    --owner 0 --group 0 --numeric-owner --mode u=rwX,go=rX --mtime "@${SOURCE_DATE_EPOCH:-$time}"
gzip --force --no-name "$OUT/$name.tar"
echo "Wrote $OUT/$name.tar.gz"
