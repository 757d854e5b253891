#!/bin/sh
# Builds for one platform, runs the tests there, and compares its transcript with the native one.
# `make platforms` prepares the tools, the libraries' sources and the native programs.
set -eu
platform=$1
native=${BUILD:-build}
out=$native/platforms/$platform
mkdir -p "$out"

# build COMPILER ARCHIVER SUFFIX [FLAGS]
build() {
  sources=$(realpath "$native/platforms/sources")
  flags=-DYAML_DECLARE_STATIC
  for folder in sqlite3 zlib libpng libyaml/include; do flags="$flags -I$sources/$folder"; done
  mkdir -p "$out/lib"
  CPPFLAGS=$flags make -s -C "$out/lib" -f "$PWD/tests/platforms/libraries.make" \
    SOURCES="$sources" CC="$1" AR="$2"
  make -s CC="$1" BUILD="$out" EXTENSION="$out/mazepath.$3" CFLAGS="-O2 -Werror ${4:-}" \
    CPPFLAGS="$flags" LDFLAGS="-L$out/lib" \
    "$out/mazepath.$3" "$out/sqllogic" "$out/property" "$out/transcript"
  export MAZEPATH_EXTENSION="$out/mazepath.$3"
}

# Each platform sets how its programs are started, and the instruction set that it must report.
programs=$out exe='' emulator='' isa='.*'
case $platform in
aarch64 | s390x)
  build "clang-22 --target=$platform-linux-gnu" "$platform-linux-gnu-ar" so
  emulator="qemu-$platform -L /usr/$platform-linux-gnu" isa=portable
  [ "$platform" = s390x ] || isa=neon
  ;;
musl)
  export REALGCC=gcc
  build musl-gcc ar so
  ;;
windows)
  # mingw's own isinf and isfinite set off that warning.
  build 'clang-22 --target=x86_64-w64-mingw32' x86_64-w64-mingw32-ar dll \
    '-static -Wno-float-conversion'
  emulator=wine exe=.exe
  WINEPREFIX=$(realpath "$out")/wine
  export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  ;;
no-avx)
  programs=$native emulator='qemu-x86_64 -cpu qemu64' isa=sse2
  ;;
esac

failed=0

# check TITLE COMMAND...: prints the command's last line, or all of them if it fails.
check() {
  title=$1
  shift
  if "$@" >"$out/log.txt" 2>&1; then
    printf 'ok    %-8s %-11s %s\n' "$platform" "$title" "$(tail -n 1 "$out/log.txt" | tr -d '\r')"
  else
    cat "$out/log.txt"
    printf 'FAIL  %-8s %s\n' "$platform" "$title"
    failed=1
  fi
}

# shellcheck disable=SC2317 # Called through `check`.
run() {
  program=$programs/$1$exe
  shift
  $emulator "$program" "$@"
}

# shellcheck disable=SC2317
reports_its_isa() {
  run transcript --build | grep "\"isa\":\"$isa\""
}

# shellcheck disable=SC2317
has_native_transcript() {
  run transcript | tr -d '\r' >"$out/transcript.txt"
  diff "$native/platforms/native.txt" "$out/transcript.txt" | head -n 20 | grep '' && return 1
  echo "$(wc -l <"$out/transcript.txt") results equal the native ones"
}

check build reports_its_isa
check sql run sqllogic tests/sql/*.test
check property run property --seed 1 --rounds 40
check transcript has_native_transcript
exit $failed
