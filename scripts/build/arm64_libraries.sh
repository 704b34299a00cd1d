#!/bin/sh
# Unpacks Debian's AArch64 builds of what yomp and its tests link: arm64_libraries.sh FOLDER
# apt works from lists of its own in that folder, so the system gains no second architecture.
set -eu

root=$1
packages='libluajit-5.1-2 libluajit-5.1-dev libcjson1 libcjson-dev libenet7 libenet-dev libsodium23 libsodium-dev
libcmocka0 libcmocka-dev'
[ "$(cat "$root/unpacked" 2>/dev/null)" != "$packages" ] || exit 0

apt_for_arm64() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Languages=none -o Dir::State="$root/apt" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$root/apt" "$@"
}

echo "Unpacking AArch64 libraries in $root"
mkdir -p "$root/apt/lists/partial"
cd "$root/apt"
apt_for_arm64 update || echo "Going on with the package lists as they are." >&2
# shellcheck disable=SC2086
apt_for_arm64 download $packages
for package in *.deb; do
    dpkg-deb --extract "$package" "$root"
done
cd "$root"
rm -rf apt
echo "$packages" >unpacked
