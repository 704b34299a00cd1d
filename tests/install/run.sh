#!/usr/bin/env bash
# Installs what is built and uses it from outside the checkout. `make test-install` sets the variables.
set -u -o pipefail
export LC_ALL=C
. tests/checks/verdicts.sh

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/my prefix"
examples=$prefix/share/doc/yomp/docs/examples
strict=(-Wall -Wextra -Wpedantic -Werror)

# Prints a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { printf '%s\n' "$output" && return 1; }
}

make_in_checkout() {
    quietly env -u LIBDIR -u MAKEFLAGS make --directory "$checkout" CC="$CC" CFLAGS="$CFLAGS" "$@"
}

in_an_empty_folder() {
    cd "$(mktemp -d --tmpdir="$scratch")" || return
}

needed_by() {
    objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }'
}

declared_functions() {
    "$CC" -E -P "$prefix/include/yomp.h" | grep -v '^typedef' | grep -oE '\byomp_[a-z0-9_]+\(' | tr -d '(' | sort -u
}

exports() {
    nm --defined-only --extern-only --format=posix "$@" | awk '!/:$/ && NF > 1 { print $1 }' | sort
}

# A drop of 3 m under three times the Earth's gravity ends at 13 m/s. A head is some 1.6 m up.
the_c_example_printed() {
    sed -E 's/head is 1\.[56][0-9] m/head is up/' | diff - <(printf '%s\n' '2 s: idle, 3.0 m up, at 0.0 m/s' \
        'its head is up above its feet' 'landed at 13 m/s' '4 s: move, 0.0 m up, at 4.5 m/s')
}

# Builds the C example with a compiler's words, then pkg-config's.
build_example() {
    local flags
    # shellcheck disable=SC2162 # pkg-config escapes the space in the prefix.
    read -a flags < <(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig pkg-config --cflags --libs ${STATIC:+--static} yomp)
    "$@" "${strict[@]}" "$examples/host.c" -x none "${flags[@]/#-lyomp/${STATIC:--lyomp}}" -o host
}

it_installs_under_any_prefix() {
    make_in_checkout install PREFIX="$prefix"
}

the_libraries_export_what_the_header_declares_and_no_more() {
    declared_functions | grep -qx yomp_world_create || echo "cannot list the header's functions"
    diff <(declared_functions) <(exports "$prefix/lib/libyomp.a")
    diff <(declared_functions) <(exports --dynamic "$prefix/lib/libyomp.so")
    diff <(echo luaopen_yomp) <(exports --dynamic "$prefix/lib/lua/5.1/yomp.so")
}

the_libraries_link_no_window_system() {
    { needed_by "$prefix/lib/libyomp.so" && needed_by "$prefix/lib/lua/5.1/yomp.so"; } |
        matches -iE 'sdl|gl|epoxy|stb|x11'
}

the_c_example_runs_on_the_shared_library() {
    in_an_empty_folder && build_example "$CC" -std=c99 && LD_LIBRARY_PATH=$prefix/lib ./host | the_c_example_printed
    [ "$(wc -l <"$examples/host.c")" -lt 150 ] || echo "it has outgrown 150 lines"
}

the_c_example_runs_on_the_static_library() {
    in_an_empty_folder && STATIC=-l:libyomp.a build_example "$CC" -std=c11 && ./host | the_c_example_printed
}

the_c_example_runs_as_cpp() {
    in_an_empty_folder && build_example "$CXX" -std=c++11 -x c++ &&
        LD_LIBRARY_PATH=$prefix/lib ./host | the_c_example_printed
}

the_c_in_the_manual_compiles() {
    in_an_empty_folder && awk '/^```c$/ { inside = 1; next } /^```/ { inside = 0 } inside' \
        "$prefix"/share/doc/yomp/docs/{embedding,camera}.md >page.c && grep -q yomp_world_create page.c &&
        "$CC" -std=c11 "${strict[@]}" -Wno-unused -I"$prefix/include" -fsyntax-only page.c
}

the_lua_example_runs_in_plain_luajit() {
    in_an_empty_folder && LUA_CPATH="$prefix/lib/lua/5.1/?.so" luajit "$examples/host.lua" |
        sed -E 's/head is 1\.[456][0-9] m/head is up/' | diff - <(printf '%s\n' '1 s: move, 4.5 m ahead' \
        'its head is up above its feet' '2 s: 4.5 m to the left' '1 s again, with the same hash')
}

a_first_project_works() {
    in_an_empty_folder && PATH=$prefix/bin:$PATH quietly sh "$checkout/tests/install/first_project.sh"
}

the_stock_content_is_there_to_read() {
    diff -r profiles "$prefix/share/yomp/profiles" && diff -r maps "$prefix/share/yomp/maps"
}

the_man_page_has_every_command_and_option() {
    local page command option
    page=$(groff -man -ww -Tascii -P-cbou -rLL=200n "$prefix/share/man/man1/yomp.1") || return
    "$prefix/bin/yomp" --help | awk '/^  [a-z]/ { print $1 }' | while read -r command; do
        grep -q "yomp $command" <<<"$page" || echo "no $command"
        for option in $("$prefix/bin/yomp" "$command" --help | awk '/^  --/ { print $1 }'); do
            grep -q -- "^ *$option" <<<"$page" || echo "no $option of $command"
        done
    done
}

uninstalling_leaves_only_what_was_not_ours() {
    touch "$prefix/share/yomp/mine"
    make_in_checkout uninstall PREFIX="$prefix" && find "$prefix" ! -type d | diff - <(echo "$prefix/share/yomp/mine")
}

the_debian_package_holds_a_working_copy() {
    make_in_checkout deb && dpkg-deb --raw-extract "$OUT/yomp_${VERSION}_"*.deb "$scratch/deb" || return
    grep -q '^Depends: .*libluajit' "$scratch/deb/DEBIAN/control" || echo "it does not depend on LuaJIT"
    grep -qx prefix=/usr "$scratch"/deb/usr/lib/*/pkgconfig/yomp.pc || echo "DESTDIR has leaked into yomp.pc"
    in_an_empty_folder && PATH=$scratch/deb/usr/bin:$PATH quietly sh "$checkout/tests/install/first_project.sh"
}

# With the library's objects lent to it, and a pkg-config that knows nothing of SDL2.
the_tarball_builds_headless_and_installs() {
    make_in_checkout dist && tar --extract --file "$OUT/yomp-$VERSION.tar.gz" --directory "$scratch" || return
    local source=$scratch/yomp-$VERSION
    mkdir "$scratch/tools" "$source/bin/obj" && cp -r "$OUT/obj/." "$source/bin/obj" || return
    rm -rf "$source/bin/obj/src/view" "$source/bin/obj/src/cli"
    find "$source/bin/obj" -exec touch --reference "$source/bin/obj" {} +
    printf '#!/bin/sh\ncase "$*" in *sdl2* | *epoxy* | *stb*) exit 1 ;; esac\nexec %s "$@"\n' \
        "$(command -v pkg-config)" >"$scratch/tools/pkg-config" && chmod +x "$scratch/tools/pkg-config"
    PATH=$scratch/tools:$PATH checkout=$source make_in_checkout OUT=bin MANNEQUIN=bin/obj/mannequin.glb HEADLESS=1 \
        install PREFIX="$scratch/headless" && rm -rf "$source" || return
    needed_by "$scratch/headless/bin/yomp" | matches -iE 'sdl|gl|epoxy|stb'
    PATH=$scratch/headless/bin:$PATH
    in_an_empty_folder && quietly sh "$checkout/tests/install/first_project.sh"
    diff <(yomp render flat --out flat.png 2>&1) <(echo 'yomp: this yomp cannot draw, since it was built with HEADLESS=1')
}

check it_installs_under_any_prefix
check the_libraries_export_what_the_header_declares_and_no_more
check the_libraries_link_no_window_system
check the_c_example_runs_on_the_shared_library
check the_c_example_runs_on_the_static_library
check the_c_example_runs_as_cpp
check the_c_in_the_manual_compiles
check the_lua_example_runs_in_plain_luajit
check a_first_project_works
check the_stock_content_is_there_to_read
check the_man_page_has_every_command_and_option
check uninstalling_leaves_only_what_was_not_ours
check the_debian_package_holds_a_working_copy
check the_tarball_builds_headless_and_installs
conclude installation
