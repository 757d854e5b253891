# The wheel, and pip from a git URL, each installed in a virtual environment with no index.
source [file join [file dirname [info script]] support.tcl]

set wheel [lindex [glob $top/dist/mazepath-$version-*.whl] 0]
run $python -m venv --system-site-packages venv

proc pip {args} {run venv/bin/python -m pip --isolated --disable-pip-version-check -q {*}$args}

proc py {script} {
    attempt venv/bin/python - << "import sqlite3, mazepath\ndb = sqlite3.connect('')\n$script"
}

set prints_half "mazepath.load(db)\nprint(*db.execute('''$uses_libraries''').fetchone())"
set can_load {
try:
    db.load_extension(mazepath.loadable_path())
    print("allowed")
except sqlite3.OperationalError as error:
    print(error)}

test wheel {installs, and has the extension's version} -body {
    pip install --no-index $wheel
    py "import importlib.metadata as m\nprint(m.version('mazepath'))"
} -result $version

set extension [py {print(mazepath.loadable_path())}]

test carried {libraries are all that it needs, and they work} -body {
    list [borrowed $extension] [exports $extension] [py $prints_half]
} -result {{} sqlite3_mazepath_init 0.5}

test private {libraries are not handed to a module that wants the system's} -body {
    py {mazepath.load(db)
import ctypes
ctypes.CDLL("libpng16.so.16")
print("/libpng16.so" in open("/proc/self/maps").read())}
} -result True

test licences {come with them} -body {
    lsort [glob -tails -directory [file dirname $extension]-$version.dist-info/licenses *]
} -result {LICENSE LICENSE.libpng-dev LICENSE.libyaml-dev LICENSE.zlib1g-dev}

test licence-missing {stops the build} -body {
    attempt env PYTHONPATH=$top/src/bindings/python $python -B $top/src/bindings/pack.py wheel \
        $build/carrier/mazepath.so $scratch .
} -match glob -result {*licence is not at*LICENSES=*}

test tag {names the newest glibc that any binary asks for} -body {
    set symbols [run objdump -T {*}[glob [file dirname $extension]/*.so*]]
    set newest [lindex [lsort -dictionary [regexp -all -inline {GLIBC_2\.\d+} $symbols]] end]
    string match *-py3-none-manylinux_2_[string range $newest 8 end]_[run uname -m].whl $wheel
} -result 1

test example {takes a NumPy array and gives one} -body {
    run venv/bin/python $top/examples/python/field.py
} -result [expected python]

test manual {runs} -body {run venv/bin/python manual.py} \
    -result [save_block python.md python manual.py]

test stays-forbidden {loading is off afterwards} -body {
    py "db.enable_load_extension(False)\nmazepath.load(db)\nmazepath.load(db)$can_load"
} -result {not authorized}

test stays-allowed {if the caller had allowed it} -body {
    py "db.enable_load_extension(True)\nmazepath.load(db)$can_load"
} -result allowed

test unable {a Python built without extensions is told what to do} -body {
    py {class Unable(sqlite3.Connection):
    load_extension = property()
mazepath.load(Unable(""))}
} -match glob -result {*NotSupportedError: *without support*--enable-loadable-sqlite-extensions*}

test not-a-connection {is named} -body {py {mazepath.load(db.cursor())}} \
    -match glob -result {*mazepath.load: db, of type Cursor, cannot load*}

test closed {other errors pass through} -body {py "db.close()\nmazepath.load(db)"} \
    -match glob -result {*ProgrammingError: Cannot operate on a closed database*}

test typed {mypy accepts a connection, and refuses a path} -body {
    set output [attempt mypy --strict --python-executable venv/bin/python -c [join {
        {import sqlite3, mazepath}
        {mazepath.load(sqlite3.connect(""))}
        {mazepath.load(mazepath.loadable_path())}
    } \n]]
    regexp -all -inline {\d+: error: Argument 1|Found \d+} $output
} -result {{3: error: Argument 1} {Found 1}}

test uninstall {leaves nothing} -body {
    pip uninstall --yes mazepath
    glob -nocomplain [file dirname $extension]*
} -result {}

set release [unpack_release]
foreach command {{init -q} {add .} {commit -q --no-verify -m Release}} {
    run git -C $release -c user.name=test -c user.email=test@example.invalid \
        -c commit.gpgsign=false {*}$command
}
set url git+file://$release#subdirectory=src/bindings/python

test git-fails {a failed build says what it needs} -body {
    set env(CC) false
    catch {pip install --no-index $url} output
    set output
} -cleanup {unset env(CC)} -match glob -result {*did not compile*libsqlite3-dev*}

test git {pip builds it, in isolation and with no network} -body {
    set env(CFLAGS) -O0
    pip install --no-index $url
    file delete -force $release
    py $prints_half
} -result 0.5

finish
