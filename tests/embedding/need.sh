#!/bin/sh
# need.sh PACKAGES COMMAND...: installs the Debian packages unless the command succeeds.
set -eu
packages=$1
shift
if "$@" >/dev/null 2>&1; then exit 0; fi
if ! command -v apt-get >/dev/null; then
  echo "Please install what Debian calls: $packages" >&2
  exit 1
fi
apt='env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600'
[ "$(id -u)" = 0 ] || apt="sudo $apt"
$apt update
# shellcheck disable=SC2086 # A list of packages.
$apt install -y --no-install-recommends $packages
