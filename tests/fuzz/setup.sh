#!/bin/sh
# Installs Debian's clang, libFuzzer and zlib, unless the named compiler can already link a fuzzer.
set -eu
program=$(mktemp)
trap 'rm -f "$program"' EXIT
if echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
  "$1" -fsanitize=fuzzer,address -o "$program" -x c - -lz 2>/dev/null; then
  exit 0
fi
"$(dirname "$0")/../../.ci/setup" fuzz
