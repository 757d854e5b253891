#!/bin/bash
# In the real sqlite3 shell: refusals under caps on memory and time, and Ctrl-C.
set -u
load=".load ${MAZEPATH_EXTENSION:-./mazepath}"
passed=0 failed=0

# verdict OUTPUT WORDS WHAT
verdict() {
  if [[ $1 == *"$2"* ]]; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    printf 'FAIL %s\n  wanted "%s" in: %s\n' "$3" "$2" "$1"
  fi
}

# refused WORDS EXPRESSION: within 64 MB of address space and a second of CPU time.
refused() {
  verdict "$(ulimit -v 65536 -t 1 &&
    sqlite3 -init /dev/null :memory: "$load" '.limit length 10000000' "SELECT $2" 2>&1)" "$@"
}

# The shell makes a file as the query begins, and gets SIGINT soon after, as from a terminal.
stopped() {
  local folder shell
  folder=$(mktemp -d)
  (ulimit -t 20 && exec sqlite3 -init /dev/null :memory: "$load" \
    "SELECT writefile('$folder/begun', ''), $1") >"$folder/output" 2>&1 &
  shell=$!
  while [ ! -e "$folder/begun" ] && kill -0 $shell; do sleep 0.01; done
  sleep 0.1
  kill -INT $shell
  wait $shell
  verdict "$(cat "$folder/output")" interrupted "$1"
  rm -r "$folder"
}

# A list of COUNT cells, each [0,0].
cells() {
  echo "'[' || replace(hex(zeroblob($1 - 1)), '00', '[0,0],') || '[0,0]]'"
}

floor() {
  echo "(SELECT maze_from_cells(0, 0, 0, '{\"rows\":$1,\"cols\":$1,\"missing\":\"free\"}'))"
}

nested="replace(hex(zeroblob(500000)), '0', '[')"
png_of_100000_squared=89504E470D0A1A0A0000000D49484452000186A0000186A00100000000802936650000000049444154
png_of_16384_squared=89504E470D0A1A0A0000000D494844520000400000004000010000000081B32D290000000049444154

refused 'past the limit' "$(floor 16385)"
refused 'past the limit' "maze_from_cells(column1, column1, 0) FROM (VALUES (0), (1e9))"
refused 'past the limit' "maze_from_cells(column1, 0, 0, '{\"missing\":\"wall\"}') FROM (VALUES (0), (1e9))"
refused 'limit of' "maze_from_cells(1e10, 0, 0)"
refused 'past the limit' "maze_overlay('.', '.', 1e9, 1e9)"
refused 'limit of' "maze_grid(x'00', '{\"cols\":1e9,\"type\":\"uint8\"}')"
refused 'past the limit' "maze_grid('P5 100000 100000 255 x')"
refused 'past the limit' "maze_grid(x'${png_of_100000_squared}')"
refused 'past the limit' "maze_grid(replace('type octile|height 99999|width 99999|map|.', '|', char(10)))"
refused 'maze_grid: ' "maze_grid('P5 16384 16384 255 x')"
refused 'maze_grid: ' "maze_grid(x'${png_of_16384_squared}')"
refused 'maze_grid: ' "maze_grid(replace('type octile|height 16384|width 16384|map|.', '|', char(10)))"
refused 'damaged' "maze_grid(x'9A4D5A5001000000A0CEA5B7004000000040000000000000000000000027')"
refused 'maze_grid: ' "maze_grid($nested)"
refused 'maze_grid: ' "maze_grid('.', '{\"wall\":' || $nested)"
refused 'maze_shortest_path: ' "maze_shortest_path('.', $nested, '[0,0]')"
refused 1000 "* FROM maze_tour('.', $(cells 1001))"
refused 1000 "* FROM maze_tour('.', $(cells 200000))"
refused 'past the limit' "maze_render($(floor 100), NULL, '{\"output\":\"png\",\"scale\":1000}')"
refused 'too big' "maze_distance_blob($(floor 4096), '[0,0]')"

stopped "maze_shortest_path($(floor 8192), 0, 0, 8191, 8191, '{\"turn_cost\":9,\"avoid\":[[8191,0],[0,8191]]}')"
stopped "length(maze_render($(floor 16384), NULL, '{\"output\":\"png\",\"scale\":1}'))"
stopped "(SELECT distance FROM maze_flow($(floor 8192), '[0,0]') WHERE row = 8191 AND col = 8191)"
stopped "(SELECT count(*) FROM maze_all_paths($(floor 9), 0, 0, 8, 8))"

echo "$passed passed, $failed failed"
[ $failed = 0 ]
