#!/bin/sh
# Runs every suite, as many at once as there are processors. `make test` builds them first.
set -u
build=${BUILD:-build}

# Prints a command a line, the slowest first.
list_suites() {
  sanitized="MAZEPATH_EXTENSION=$build/sanitized/mazepath"
  runtime=$(${CC:-cc} -print-file-name=libasan.so)
  echo "$build/property --seed 1 --rounds 400"
  echo "$build/property --seed 1007 --rounds 4 --large"
  echo "$sanitized $build/sanitized/property --seed 2001 --rounds 80"
  echo "MAZEPATH_ISA=baseline $build/property --seed 3001 --rounds 100"
  for file in tests/tcl/*.test; do
    echo "tclsh $file"
    # tclsh is not built with the sanitizers, so gcc's runtime goes in ahead of it.
    case $(${CC:-cc} --version) in
    *'Free Software'*) echo "$sanitized ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=$runtime tclsh $file" ;;
    esac
  done
  for file in tests/c/*.c; do
    [ -f "$file" ] || continue
    echo "$build/checks/$(basename "$file" .c)"
    echo "$sanitized $build/sanitized/checks/$(basename "$file" .c)"
  done
  echo "$build/sqllogic tests/sql/*.test"
  echo "MAZEPATH_ISA=baseline $build/sqllogic tests/sql/*.test"
  echo "$sanitized $build/sanitized/sqllogic tests/sql/*.test"
  echo "MAZEPATH_EXTENSION=$build/bare/mazepath $build/sqllogic tests/bare.test"
  echo "tclsh tests/examples.tcl"
}

# Prints "PASSED FAILED" for one command. One that crashes or gives no count has failed.
run_suite() {
  output=$(sh -c "$1" 2>&1 </dev/null)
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

if [ $# = 1 ]; then
  run_suite "$1"
else
  list_suites | tr '\n' '\0' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$0" | awk '
    { passed += $1; failed += $2 }
    END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || !passed }'
fi
