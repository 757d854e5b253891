#!/bin/sh
# Runs the suites on the counting builds of `make coverage`, and reports on the branches in src/.
set -eu
export MAZEPATH_EXTENSION="$BUILD/coverage/plain/mazepath"
{
  echo "$BUILD/property --seed 1 --rounds 20"
  echo "$BUILD/property --seed 1007 --rounds 1 --large"
  echo "baseline $BUILD/property --seed 3001 --rounds 10"
  echo "avx2 $BUILD/property --seed 4001 --rounds 4"
  for check in allocations heap length cursors; do
    echo "$BUILD/robust $check tests/robust/small.sql"
  done
  echo "MAZEPATH_EXTENSION=$BUILD/coverage/eager/mazepath $BUILD/robust interrupts tests/robust/small.sql"
  printf 'tclsh %s\n' tests/tcl/*.test
  printf '%s\n' "$BUILD"/checks/*
  echo "$BUILD/sqllogic tests/sql/*.test"
  echo "baseline $BUILD/sqllogic tests/sql/*.test"
} | tests/run.sh -
"$BUILD/gcovr/bin/gcovr" --filter src/ --txt-metric branch --print-summary --fail-under-branch 95 \
  --json "$BUILD/coverage/branches.json" --txt - "$BUILD/coverage"
