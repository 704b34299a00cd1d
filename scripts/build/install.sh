#!/bin/sh
# install.sh install|uninstall, with the variables of install.mk set.
set -eu
umask 022

# Not every shell expands the tilde of PREFIX=~/.local.
absolute() {
    case $1/ in
    /*) printf '%s\n' "$1" ;;
    "~"/*) printf '%s\n' "$HOME${1#?}" ;;
    *) printf '%s\n' "$PWD/$1" ;;
    esac
}

root=${DESTDIR:-}
PREFIX=$(absolute "$PREFIX")
LIBDIR=$(absolute "$LIBDIR")

# Calls its argument with each file's mode, source and destination.
each_file() {
    "$1" 755 "$OUT/yomp" "$PREFIX/bin/yomp"
    "$1" 644 "$OUT/lib/libyomp.a" "$LIBDIR/libyomp.a"
    "$1" 644 "$OUT/lib/$SONAME" "$LIBDIR/$SONAME"
    "$1" 644 "$OUT/lib/yomp.so" "$LIBDIR/lua/5.1/yomp.so"
    "$1" 644 "$OUT/obj/yomp.1" "$PREFIX/share/man/man1/yomp.1"
    "$1" 644 "$MANNEQUIN" "$PREFIX/share/yomp/models/mannequin.glb"
    find src/yomp* -name '*.h' | while read -r file; do
        "$1" 644 "$file" "$PREFIX/include/${file#src/}"
    done
    find profiles maps scripts/yomp scripts/scenarios -name '*.lua' | while read -r file; do
        "$1" 644 "$file" "$PREFIX/share/yomp/$file"
    done
    find README.md LICENSE docs -type f | while read -r file; do
        "$1" 644 "$file" "$PREFIX/share/doc/yomp/$file"
    done
}

put() {
    [ -d "$root${3%/*}" ] || mkdir -p "$root${3%/*}"
    install -m "$1" "$2" "$root$3"
}

take() {
    rm -f "$root$3"
}

for_pkg_config() {
    printf '%s\n' "$1" | sed 's/[][ \\"'\''#]/\\&/g'
}

# The libraries that yomp links are named outright, so that a host needs no headers or .pc files of theirs.
describe() {
    cat <<FILE
prefix=$(for_pkg_config "$PREFIX")
libdir=$(case $LIBDIR in "$PREFIX"/*) printf '${prefix}' ;; esac)$(for_pkg_config "${LIBDIR#"$PREFIX"}")
includedir=\${prefix}/include

Name: yomp
Description: Deterministic character movement, with rules declared in Lua
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lyomp
Libs.private: $LIBS
FILE
}

if [ "$1" = install ]; then
    each_file put
    ln -sf "$SONAME" "$root$LIBDIR/libyomp.so"
    mkdir -p "$root$LIBDIR/pkgconfig"
    describe >"$root$LIBDIR/pkgconfig/yomp.pc"
    echo "Installed yomp $VERSION in $root$PREFIX"
else
    each_file take
    rm -f "$root$LIBDIR/libyomp.so" "$root$LIBDIR/pkgconfig/yomp.pc"
    for own in include/yomp share/yomp share/doc/yomp; do
        [ ! -d "$root$PREFIX/$own" ] || find "$root$PREFIX/$own" -depth -type d -empty -delete
    done
fi

# The loader finds a system's libraries through a cache.
case $root:$(id -u):$LIBDIR in
:0:/usr/*) ldconfig || echo "Run ldconfig, so that programs find $SONAME." >&2 ;;
esac
