#!/bin/sh
# Makes sure that the packages for some jobs are there: packages.sh JOB...
# On Debian and Ubuntu it installs those that are missing. Elsewhere it lists them and fails.
set -eu

# The job, Debian's package, and how to tell that it is there.
table() {
    cat <<TABLE
build     make              program make
build     gcc               program ${CC:-cc}
build     libc6-dev         package
build     binutils          program ar
build     pkg-config        program pkg-config
build     luajit            program luajit
build     libluajit-5.1-dev library luajit
build     libcjson-dev      library libcjson
build     libenet-dev       library libenet
build     libsodium-dev     library libsodium
view      libsdl2-dev       library sdl2
view      libepoxy-dev      library epoxy
view      libstb-dev        library stb
draw      libgl1            package
draw      libgl1-mesa-dri   package
draw      libglx-mesa0      package
draw      libegl1           package
draw      libegl-mesa0      package
draw      fonts-dejavu-core package
test      libcmocka-dev     library cmocka
window    xvfb              program xvfb-run
window    xauth             program xauth
window    xdotool           program xdotool
browse    chromium          program chromium
validate  nodejs            program node
validate  npm               program npm
format    clang-format      program clang-format
lint      clang-tidy        program clang-tidy
lint      lua-check         program luacheck
lint      libcmocka-dev     library cmocka
compilers gcc               program gcc
compilers clang             program clang
fuzz      clang             program clang
fuzz      libclang-rt-dev   package
bench     g++               program ${CXX:-g++}
bench     libbullet-dev     library bullet
install   g++               program ${CXX:-g++}
install   groff-base        program groff
deb       dpkg-dev          program dpkg-shlibdeps
aarch64   gcc-aarch64-linux-gnu program aarch64-linux-gnu-gcc
aarch64   libc6-dev-arm64-cross package
aarch64   qemu-user             program qemu-aarch64
mingw     gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc
TABLE
}

has_program() {
    command -v "$1" >/dev/null
}

on_debian() {
    has_program apt-get && has_program dpkg-query
}

is_present() {
    case $2 in
    program) has_program "$3" ;;
    library) has_program pkg-config && pkg-config --exists "$3" ;;
    # Drivers and fonts have no portable sign, so other systems are trusted to have them.
    package) ! on_debian || dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed ;;
    esac
}

missing_for() {
    table | while read -r job package sign name _; do
        case " $* " in
        *" $job "*) is_present "$package" "$sign" "$name" || echo "$package" ;;
        esac
    done | sort -u | paste -sd ' ' -
}

stop() {
    printf '%s\n' "$@" >&2
    exit 1
}

missing=$(missing_for "$@")
[ -n "$missing" ] || exit 0
on_debian || stop "Install your system's equivalents of these Debian packages, then try again:" "    $missing"

as_root=
if [ "$(id -u)" != 0 ]; then
    has_program sudo || stop "Packages are missing, and there is no sudo. As root, run:" "    apt-get install $missing"
    as_root=sudo
fi

echo "Installing $missing"
# One unreachable source fails the update, though the rest may have all that is needed.
$as_root apt-get update -qq || echo "Going on with the package lists as they are." >&2
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=120 $missing >/dev/null ||
    stop "The installation failed. As root, run:" "    apt-get install $missing"

missing=$(missing_for "$@")
[ -z "$missing" ] || stop "Installed, but still not found: $missing" "Check PATH, PKG_CONFIG_PATH, CC and CXX."
