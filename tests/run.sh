#!/bin/sh
# Runs every suite, as many at once as there are processors. `make test` builds them first.
# Given one suite, such as 'sanitized_tclsh FILE', it runs that alone. Given '-', it reads
# the suites from standard input.
set -u
build=${BUILD:-build}

avx2() {
  MAZEPATH_ISA=avx2 "$@"
}

baseline() {
  MAZEPATH_ISA=baseline "$@"
}

bare() {
  MAZEPATH_EXTENSION=$build/bare/mazepath "$@"
}

sanitized() {
  MAZEPATH_EXTENSION=$build/sanitized/mazepath "$@"
}

# tclsh is not built with the sanitizers, so gcc's runtime has to go in ahead of it.
sanitized_tclsh() {
  runtime=$(${CC:-cc} -print-file-name=libasan.so)
  sanitized env ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD="$runtime" tclsh "$@"
}

# Prints a command a line, the slowest first.
list_suites() {
  echo "$build/property --seed 1 --rounds 400"
  echo "$build/property --seed 1007 --rounds 4 --large"
  echo "sanitized $build/sanitized/property --seed 2001 --rounds 80"
  echo "baseline $build/property --seed 3001 --rounds 100"
  echo "avx2 $build/property --seed 4001 --rounds 100"
  for file in tests/tcl/*.test; do
    echo "tclsh $file"
    if ${CC:-cc} --version | grep -q 'Free Software'; then echo "sanitized_tclsh $file"; fi
  done
  for file in tests/c/*.c; do
    echo "$build/checks/$(basename "$file" .c)"
    echo "sanitized $build/sanitized/checks/$(basename "$file" .c)"
  done
  echo "$build/sqllogic tests/sql/*.test"
  echo "baseline $build/sqllogic tests/sql/*.test"
  echo "sanitized $build/sanitized/sqllogic tests/sql/*.test"
  echo "bare $build/sqllogic tests/bare.test"
  echo "tclsh tests/examples.tcl"
  find tests -name suites -exec sed "s|BUILD|$build|g" {} +
}

# Prints "PASSED FAILED" for one command. One that crashes or gives no count has failed.
run_suite() {
  output=$(eval "$1" 2>&1 </dev/null)
  status=$?
  counts=$(printf '%s\n' "$output" | awk -v status=$status '
    /^[0-9]+ passed, [0-9]+ failed$/ { passed += $1; failed += $3 }
    /Total\t.*Passed\t.*Failed\t/ { passed += $5; failed += $9 }
    END { print passed + 0, (failed ? failed : status != 0 || !passed) }')
  if [ "${counts#* }" = 0 ]; then
    printf 'ok   %5d  %s\n' "${counts% *}" "$1" >&2
  else
    printf '%s\nFAIL %5d  %s\n' "$output" "${counts#* }" "$1" >&2
  fi
  echo "$counts"
}

run_all() {
  tr '\n' '\0' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$0" | awk '
    { passed += $1; failed += $2 }
    END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || !passed }'
}

case ${1:-} in
'') list_suites | run_all ;;
-) run_all ;;
*) run_suite "$1" ;;
esac
