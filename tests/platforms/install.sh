#!/bin/sh
# Installs the Debian packages that the named platforms, or the cluster, still lack.
set -eu

# Debian's cross gcc is too old to compile mazepath. It brings the linker and runtime for clang.
packages_for() {
  case $1 in
  aarch64) echo dpkg-dev qemu-user clang-22 gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
  s390x) echo dpkg-dev qemu-user clang-22 gcc-s390x-linux-gnu libc6-dev-s390x-cross ;;
  musl) echo dpkg-dev musl-tools ;;
  windows) echo dpkg-dev clang-22 gcc-mingw-w64-x86-64-win32 wine wine64 ;;
  no-avx) echo dpkg-dev qemu-user ;;
  cluster) echo go-dqlite ;;
  *)
    echo "There is no platform '$1'. Choose from aarch64, s390x, musl, windows and no-avx." >&2
    exit 2
    ;;
  esac
}

missing=''
for name in "$@"; do
  packages=$(packages_for "$name")
  for package in $packages; do
    dpkg-query -s "$package" 2>/dev/null | grep -q '^Status:.* installed' ||
      missing="$missing $package"
  done
done

[ -n "$missing" ] || exit 0
sudo=''
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # A list of packages.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
