#!/bin/sh
# Starts three dqlite nodes on loopback, each with mazepath, stores levels, kills the leader, and
# gets the same paths from the other two. Run it from the top of the repository, by `make cluster`.
set -eu
mkdir -p build
work=$(mktemp -d "$PWD/build/cluster.XXXXXX")

# kill_node ADDRESS
kill_node() {
  pid=$(cat "$work/$1.pid")
  rm "$work/$1.pid"
  kill -KILL "$pid" || true
  wait "$pid" 2>/dev/null || true
}

clean_up() {
  for file in "$work"/*.pid; do
    [ ! -e "$file" ] || kill_node "$(basename "$file" .pid)"
  done
  rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 1' HUP INT PIPE TERM

# The system picks the ports, so that they are nobody else's.
free_addresses() {
  tclsh <<'END'
foreach node {1 2 3} {
    puts 127.0.0.1:[lindex [fconfigure [socket -server {} -myaddr 127.0.0.1 0] -sockname] 2]
}
END
}

# start_node ADDRESS [ARGUMENT]...
start_node() {
  LD_PRELOAD=$work/register.so dqlite-demo --dir "$work" --api 127.0.0.1:0 --db "$@" \
    >>"$work/log" 2>&1 &
  echo $! >"$work/$1.pid"
}

# The client has no mazepath: whichever node leads runs the SQL.
sql() {
  timeout 60 dqlite --servers "$servers" levels "$1"
}

has_voters() {
  [ "$(sql .cluster | grep -c voter)" = "$1" ]
}

has_members() {
  [ "$(sql .cluster | grep -c .)" = "$1" ]
}

wait_until() {
  deadline=$(($(date +%s) + 60))
  until "$@"; do
    if [ "$(date +%s)" -gt $deadline ]; then
      cat "$work/log" >&2
      echo "Gave up waiting until $*" >&2
      exit 1
    fi
    sleep 0.2
  done
}

routes() {
  sql "SELECT name, maze_shortest_path(grid, 0, 0, 2, 4), maze_path_json(grid, 0, 0, 2, 4)
       FROM levels ORDER BY name"
}

${CC:-cc} -shared -fPIC -D_GNU_SOURCE -Isrc -o "$work/register.so" examples/cluster/register.c \
  "$PWD/mazepath.so" -lsqlite3 -ldl

# shellcheck disable=SC2046 # One address a word.
set -- $(free_addresses)
servers=$1
start_node "$1"
wait_until has_members 1
start_node "$2" --join "$1"
wait_until has_members 2
start_node "$3" --join "$1"
wait_until has_voters 3
servers=$1,$2,$3
echo 'Three nodes are up.'

sql 'CREATE TABLE levels(name TEXT PRIMARY KEY, grid BLOB NOT NULL CHECK (maze_valid(grid)))'
sql "INSERT INTO levels VALUES
     ('crypt', maze_grid('[[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0]]')),
     ('hall', maze_grid('[[0,0,0,0,0],[0,1,1,1,0],[0,0,1,0,0]]')),
     ('marsh', maze_grid('[[1,9,1,1,1],[1,2,1,9,1],[1,9,9,9,1]]', '{\"costs\":\"values\"}'))"
before=$(routes)
echo "$before"

leader=$(sql .leader)
kill_node "$leader"
servers=$(printf '%s\n' "$@" | grep -vxF "$leader" | paste -sd ,)
echo 'The leader is killed.'

after=$(routes)
echo "$after"
[ "$after" = "$before" ] || { echo 'The paths differ.' >&2 && exit 1; }
echo 'The new leader gives the same paths, and takes edits.'

sql "UPDATE levels SET grid = maze_set(grid, '[1,3]', 1) WHERE name = 'crypt'"
sql "SELECT name, maze_shortest_path(grid, 0, 0, 2, 4) FROM levels WHERE name = 'crypt'"
