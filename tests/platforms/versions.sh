#!/bin/sh
# Runs every suite on conda-forge's builds of SQLite: versions.sh VERSION...
# A version is a release such as 3.32, or "newest". One before 3.31 must refuse the extension.
set -eu
mkdir -p "${BUILD:-build}/sqlite-versions"
home=$(realpath "${BUILD:-build}/sqlite-versions")
tclsh=$(command -v tclsh)

if ! command -v micromamba >/dev/null; then
  echo 'Please install micromamba, which fetches the other versions of SQLite.' >&2
  exit 1
fi

# The folder `only` holds SQLite without the other libraries and programs that come with it.
install_sqlite() {
  [ ! -e "$home/$1/only/sqlite3" ] || return 0
  release=${1#newest}
  micromamba create -q -y -p "$home/$1" --override-channels -c conda-forge \
    "sqlite${release:+=$release}"
  mkdir -p "$home/$1/only"
  ln -s ../lib/libsqlite3.so.0 ../bin/sqlite3 "$home/$1/only"
}

# Puts into a folder a tclsh whose binding loads on an old SQLite.
adapt_tclsh() {
  aliases=-Wl
  for unused in serialize deserialize preupdate_count preupdate_depth preupdate_hook \
    preupdate_new preupdate_old; do
    aliases=$aliases,--defsym=sqlite3_$unused=never_called
  done
  ${CC:-cc} -shared -fPIC "$aliases" -o "$1/later_api.so" tests/platforms/later_api.c -lsqlite3
  cat >"$1/tclsh" <<END
#!/bin/sh
LD_PRELOAD="\${LD_PRELOAD:-} $1/later_api.so" exec $tclsh "\$@"
END
  chmod +x "$1/tclsh"
}

# Tcl's binding finds SQLite as the test programs do, through the dynamic loader.
loader_gives() {
  echo 'package require sqlite3; sqlite3 db :memory:; puts [db one {SELECT sqlite_version()}]' |
    tclsh | grep -qxF "$1" && return
  echo "The dynamic loader did not take SQLite $1" >&2
  return 1
}

refuses_to_load() {
  ! message=$(sqlite3 -bail -init /dev/null :memory: '.load ./mazepath' 2>&1) &&
    echo "$message" | grep -F "mazepath needs SQLite 3.31.0 or later, and this is $1"
}

test_version() (
  export LD_LIBRARY_PATH="$home/$1/only" PATH="$home/$1/only:$PATH"
  version=$(sqlite3 -version | cut -d ' ' -f 1)
  echo "SQLite $version"
  minor=$(echo "$version" | cut -d . -f 2)
  if [ "$minor" -lt 31 ]; then
    refuses_to_load "$version"
  else
    [ "$minor" -ge 38 ] || adapt_tclsh "$home/$1/only"
    loader_gives "$version" && tests/run.sh
  fi
)

failed=''
for name in "$@"; do
  install_sqlite "$name"
  test_version "$name" || failed="$failed $name"
done
[ -z "$failed" ] || { echo "Failed on SQLite$failed" >&2 && exit 1; }
