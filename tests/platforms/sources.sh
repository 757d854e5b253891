#!/bin/sh
# Unpacks Debian's sources of the libraries that each platform needs: sources.sh FOLDER
# apt uses the system's mirrors, but keeps its lists in FOLDER, so the system is left as it was.
set -eu
rm -rf "$1"
mkdir -p "$1/apt/lists/partial"
cd "$1"

# shellcheck disable=SC2016 # These are apt's variables.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
  'Origin: Debian' 'Created-By: Packages' | sort -u >apt/sources.list

private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
for package in sqlite3 zlib libpng1.6 libyaml; do
  private_apt source --only-source "$package" >/dev/null
  mv "$package"-[0-9]*/ "${package%1.6}"
done

cp libpng/scripts/pnglibconf.h.prebuilt libpng/pnglibconf.h
cd sqlite3
./configure >/dev/null
make -s sqlite3.c >/dev/null
