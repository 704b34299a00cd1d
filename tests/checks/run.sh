#!/usr/bin/env bash
# Holds the source and the library to the rules of the design: run.sh LIBRARY, with CC and LIBS set.
set -u -o pipefail
export LC_ALL=C
. tests/checks/verdicts.sh

library=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# From the bottom up. yomp.h is below them all.
folders="base collide rules move action anim pose world camera input asset net lua time view bench cli"
stock_weapons="pistol|rifle|knife|shotgun|bow|grenade"

imports() {
    nm --undefined-only --format=posix "$library" | awk 'NF > 1 { print $1 }' | sort -u
}

a_folder_includes_only_the_folders_below_it() {
    local allowed=yomp.h folder path
    for folder in $folders; do
        allowed+="|$folder/[a-z0-9_]+\.h"
        [ -d "src/$folder" ] || continue
        matches -rnE "^\s*#\s*include\s*(\"|<(${folders// /|})/)" "src/$folder" |
            matches -vE "include \"($allowed)\"" || return
    done
    for path in src/*/; do
        [[ " yomp $folders " == *" $(basename "$path") "* ]] || echo "$path has no place in the order"
    done
    matches -nH '#\s*include\s*"' src/yomp.h src/yomp/*.h | matches -vE '^src/yomp\.h:.*"yomp/[a-z]+\.h"'
}

only_the_binding_and_the_command_know_lua() {
    matches -rnE 'lua_State|include\s*[<"](lua|lauxlib|lualib|luajit)\.h' src --exclude-dir=lua --exclude-dir=cli
}

only_one_file_of_the_library_and_one_of_the_command_know_the_operating_system() {
    local standard='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string|time'
    local linked='lua[a-z]*|lauxlib|cjson/.*|enet/.*|sodium|SDL.*|epoxy/.*|stb.*|[a-z]*intrin|arm_neon'
    matches -rnE '#\s*include\s*<|_WIN32|__linux__|__APPLE__' src | matches -vE "<($standard|$linked)\.h>" |
        matches -vE '^src/(base/system|cli/bind_process)\.c:'
}

# An underscore parts words too, so rifle_jog counts and elbow does not.
the_engine_and_the_base_graphs_name_no_weapon() {
    matches -rniE "(^|[^a-z])($stock_weapons)([^a-z]|$)" src profiles/characters --exclude-dir=cli --exclude-dir=view
}

# Constant tables of pointers go in .data.rel.ro, which is read-only once loaded.
the_library_has_no_writable_global_but_the_allocator() {
    nm --print-file-name --format=sysv "$library" |
        awk -F '|' '$7 ~ /^(\.t?data|\.t?bss|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/ { print $1 }' |
        matches -vE ':memory\.o:host_allocator(\.[0-9])? *$'
}

# The rest call yomp_allocate, yomp_allocate_zeroed, yomp_reallocate and yomp_free, from base/memory.h.
only_memory_and_system_use_the_heap_of_the_c_library() {
    nm --print-file-name --undefined-only "$library" |
        matches -E ' (malloc|calloc|realloc(array)?|free|aligned_alloc|posix_memalign|strn?dup|luaL_newstate)$' |
        matches -vE ':memory\.o:|:system\.o: +U (free|posix_memalign)$'
}

the_library_never_ends_the_process() {
    imports | matches -xE 'exit|_exit|_Exit|quick_exit|abort|__assert_fail|v?errx?'
}

the_library_never_prints() {
    imports | matches -xE 'stdout|stderr|(__)?v?d?printf(_chk)?|puts|putchar|perror|v?warnx?|v?syslog'
}

# The system's sine and its kin round differently from machine to machine. A square root cannot.
the_library_takes_nothing_from_libm_but_square_roots() {
    nm --dynamic --defined-only --format=posix "$("$CC" -print-file-name=libm.so.6)" |
        awk '{ sub(/@.*/, "", $1); print $1 }' | sort -u >"$scratch/libm" || return
    grep -qx sin "$scratch/libm" || echo "cannot list the functions of libm"
    imports | comm -12 - "$scratch/libm" | matches -vxE 'sqrtf?'
}

the_library_has_no_fused_multiply_add() {
    objdump --disassemble --no-show-raw-insn "$library" | matches -E '^ *[0-9a-f]+:\s+(v?fn?m(add|sub)|fml[as])'
}

the_whole_library_links_without_a_window_system() {
    echo 'int main(void) { return 0; }' >"$scratch/main.c"
    # shellcheck disable=SC2086
    "$CC" -o "$scratch/main" "$scratch/main.c" -Wl,--whole-archive "$library" -Wl,--no-whole-archive $LIBS
}

every_symbol_that_the_library_exports_has_its_prefix() {
    nm --defined-only --extern-only --format=posix "$library" | awk 'NF > 1 && $1 !~ /^(yomp_|luaopen_)/ { print $1 }'
}

check a_folder_includes_only_the_folders_below_it
check only_the_binding_and_the_command_know_lua
check only_one_file_of_the_library_and_one_of_the_command_know_the_operating_system
check the_engine_and_the_base_graphs_name_no_weapon
check the_library_has_no_writable_global_but_the_allocator
check only_memory_and_system_use_the_heap_of_the_c_library
check the_library_never_ends_the_process
check the_library_never_prints
check the_library_takes_nothing_from_libm_but_square_roots
check the_library_has_no_fused_multiply_add
check the_whole_library_links_without_a_window_system
check every_symbol_that_the_library_exports_has_its_prefix
conclude checks
