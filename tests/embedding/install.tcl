# The source tarball, built without git as a packager would, and what it installs.
source [file join [file dirname [info script]] support.tcl]

set release [unpack_release]
set prefix $scratch/prefix
file mkdir without-git
file link -symbolic without-git/git /bin/false

proc make {args} {
    run env PATH=$::scratch/without-git:$::env(PATH) \
        make -s -C $::release {CFLAGS=-O0 -fvisibility=default} {*}$args
}

proc files_under {folder} {lsort [split [run find $folder -type f -printf {%P\n}] \n]}

proc pkg_config {args} {
    run env PKG_CONFIG_PATH=$::prefix/lib/pkgconfig pkg-config {*}$args mazepath
}

test tarball {holds the sources and nothing built} -body {
    lsort [glob -tails -directory $release *]
} -result {CHANGELOG.md LICENSE Makefile README.md docs examples sql src tests}

set installed [lsort [list include/mazepath.h lib/libmazepath.a lib/mazepath.so \
    lib/pkgconfig/mazepath.pc {*}[lmap name [glob -tails -directory $top sql/*] {
        string cat share/mazepath/ $name
    }]]]

test prefix {gets every file, without a warning} -body {
    list [make install PREFIX=$prefix] [files_under $prefix]
} -result [list {} $installed]

test destdir {stages the files, and is not written into them} -body {
    make install PREFIX=/opt/maze "DESTDIR=$scratch/a stage"
    list [files_under {a stage/opt/maze}] \
        [string match *stage* [contents {a stage/opt/maze/lib/pkgconfig/mazepath.pc}]]
} -result [list $installed 0]

test uninstall {leaves no file} -body {
    make uninstall PREFIX=/opt/maze "DESTDIR=$scratch/a stage"
    files_under {a stage}
} -result {}

test dist {can be made again from the tarball} -body {
    make dist
    run cmp $release/dist/mazepath.c $top/dist/mazepath.c
} -result {}

file delete -force $release

test exports {are the entry point alone, even with every symbol made visible} -body {
    list [exports $prefix/lib/mazepath.so] [exports $top/mazepath.so]
} -result {sqlite3_mazepath_init sqlite3_mazepath_init}

test static-names {cannot clash with a program's} -body {
    set names [run nm -g --defined-only --format=just-symbols $prefix/lib/libmazepath.a]
    lsearch -all -inline -not -regexp $names {^mzp_|:$}
} -result sqlite3_mazepath_init

test version {is the extension's own} -body {pkg_config --modversion} -result $version

test shell {loads the extension and reads the schema} -body {
    run sqlite3 -init /dev/null -batch -bail :memory: ".load [pkg_config --variable=extension]" \
        ".read [pkg_config --variable=sqldir]/schema.sql" $uses_libraries
} -result 0.5

test search-path {finds it by its bare name} -body {
    run env LD_LIBRARY_PATH=$prefix/lib sqlite3 -init /dev/null -batch :memory: \
        {.load mazepath} {SELECT maze_version()}
} -result $version

foreach {compiler source} {cc route.c c++ route.cpp} {
    test static-$compiler {links by pkg-config, and registers as an automatic extension} -body {
        file copy $top/examples/c/route.c $source
        run $compiler -Wall -Wextra -Werror $source {*}[pkg_config --cflags --libs] -o route
        run ./route
    } -result [expected c]
}

test static-manual {runs the manual's program} -body {
    run cc manual.c {*}[pkg_config --cflags --libs] -o manual
    run ./manual
} -result [save_block c.md c manual.c]

test static-one-connection {registers directly, with no error or API pointer} -body {
    regsub {sqlite3_auto_extension[^;]*;(.*&db\);)} [contents manual.c] \
        {\1 if (sqlite3_mazepath_init(db, NULL, NULL)) return 1;} program
    run cc -x c - {*}[pkg_config --cflags --libs] -o direct << $program
    list [string match *auto_extension* $program] [run ./direct]
} -result {0 2}

test tcl-example {runs on the installed extension} -body {
    run tclsh $top/examples/tcl/route.tcl $prefix/lib/mazepath
} -result [expected tcl]

test tcl-manual {runs the manual's script} -body {
    file copy $prefix/lib/mazepath.so .
    run tclsh manual.tcl
} -result [save_block tcl.md tcl manual.tcl]

test tcl-unable {says what to do when the binding refuses} -body {
    attempt tclsh << [string map [list EXAMPLE $top/examples/tcl/route.tcl] {
        package provide sqlite3 3
        proc sqlite3 {args} {}
        proc db {args} {error "extension loading is turned off at compile-time"}
        source {EXAMPLE}
    }]
} -match glob -result {*cannot load extensions*libsqlite3-tcl*}

finish
