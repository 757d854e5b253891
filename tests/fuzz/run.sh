#!/bin/sh
# tests/fuzz/run.sh BUILD TARGET [libFuzzer's flags]: runs one fuzzer, after `make fuzzers`.
# An input that fails is saved in BUILD/fuzz. What a run learns stays in BUILD/fuzz/corpus for the
# next, except that a run with -seed starts from the seeds alone, so that it can be repeated.
set -eu
folder=$1/fuzz
target=$2
shift 2
case "$*" in
*-seed=*)
  corpus=$(mktemp -d)
  trap 'rm -r "$corpus"' EXIT
  ;;
*)
  corpus=$folder/corpus/$target
  mkdir -p "$corpus"
  ;;
esac
MAZEPATH_FUZZ=$target "$folder/fuzzer" -dict=tests/fuzz/words.dict -max_len=3000 -timeout=20 \
  -print_final_stats=1 -artifact_prefix="$folder/$target-" "$@" "$corpus" "$folder/seeds/$target"
echo '1 passed, 0 failed'
