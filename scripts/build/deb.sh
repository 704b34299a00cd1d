#!/bin/sh
# Makes a Debian package of what is built, with the variables of install.mk set.
set -eu
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/yomp
documents=$root/usr/share/doc/yomp
architecture=$(dpkg --print-architecture)
libdir=/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
maintainer=${DEB_MAINTAINER:-The yomp authors <yomp@example.invalid>}
package=$OUT/yomp_${VERSION}_$architecture.deb

DESTDIR=$root PREFIX=/usr LIBDIR=$libdir sh scripts/build/install.sh install >/dev/null
set -- "$root/usr/bin/yomp" "$root$libdir/$SONAME" "$root$libdir/lua/5.1/yomp.so"
strip --strip-unneeded --remove-section .comment "$@"
strip --strip-debug --remove-section .comment "$root$libdir/libyomp.a"
gzip --best --no-name "$root/usr/share/man/man1/yomp.1"
cp LICENSE "$documents/copyright"
printf 'yomp (%s) unstable; urgency=medium\n\n  * Built from the source of yomp %s.\n\n -- %s  %s\n' \
    "$VERSION" "$VERSION" "$maintainer" "$(date --rfc-email --reference src/yomp.h)" |
    gzip --best --no-name >"$documents/changelog.gz"

# dpkg-shlibdeps wants to be run in a source package.
mkdir "$root/DEBIAN"
printf 'Source: yomp\n\nPackage: yomp\nArchitecture: any\n' >"$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O --warnings=0 "$@")
# These are opened at run time, where dpkg-shlibdeps cannot see them.
[ -n "$HEADLESS" ] || drawing=', libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core'

cat >"$root/DEBIAN/control" <<CONTROL
Package: yomp
Version: $VERSION
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${linked#shlibs:Depends=}${drawing:-}
Suggests: luajit, pkg-config
Section: devel
Priority: optional
Description: deterministic character-movement engine, scripted in Lua
 Characters, weapons and maps are Lua files, reloaded while the game runs.
 This package has the yomp command, the C libraries and their headers, the
 module for LuaJIT, and the manual.
CONTROL
echo "libyomp ${SONAME#libyomp.so.} yomp (>= $VERSION)" >"$root/DEBIAN/shlibs"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
echo "Wrote $package"
