# dist/mazepath.c and mazepath.h, copied away and compiled with no flag from the Makefile.
# --every-build adds clang, and the other standard and linkage.
source [file join [file dirname [info script]] support.tcl]

file copy $top/dist/mazepath.c $top/dist/mazepath.h $top/examples/c/route.c .

set warnings {-Wall -Wextra -Wconversion}
set every [expr {"--every-build" in $flags}]
set compilers [expr {$every ? {gcc clang-22} : {gcc}}]
set standards [expr {$every ? {-std=gnu23 -std=c23} : {-std=gnu23}}]

proc shell {extension script} {
    run sqlite3 -init /dev/null -batch -bail -cmd ".load $extension" :memory: << $script
}

set bits [contents $top/tests/embedding/bits.sql]

foreach compiler $compilers {
    foreach standard $standards {
        test core-$compiler$standard {needs only SQLite, gives no warning, and registers} -body {
            list [run $compiler {*}$warnings $standard [expr {$every ? "-O2" : "-O0"}] \
                -DSQLITE_CORE route.c mazepath.c -lsqlite3 -lm -o route] [run ./route]
        } -result [list {} [expected c]]

        # GNU's dialect lets gcc fuse arithmetic, and -march=native gives it the means.
        set name $compiler$standard
        set tuning [expr {$standard eq "-std=gnu23" ? "-march=native" : ""}]
        set extension $scratch/$name/mazepath.so
        file mkdir $name

        test loadable-$name {gives no warning, and exports its entry point alone} -body {
            list [run $compiler {*}$warnings $standard {*}$tuning -O2 -shared -fPIC \
                -DMAZEPATH_PNG=1 -DMAZEPATH_YAML=1 mazepath.c -lpng -lyaml -lm -o $extension] \
                [exports $extension]
        } -result {{} sqlite3_mazepath_init}

        test sql-$name {passes the SQL tests} -body {
            run env -C $top MAZEPATH_EXTENSION=$extension $build/sqllogic \
                {*}[glob $top/tests/sql/*.test]
        } -match regexp -result {^[1-9]\d* passed, 0 failed$}

        test bits-$name {agrees with the Makefile's build to the bit} -body {
            shell $extension $bits
        } -result [shell $top/mazepath $bits]

        test unfused-$name {holds no fused multiply and add} -body {
            lsort -unique [regexp -all -inline {\tv?fn?m(?:add|sub|l[as])\w*} \
                [run objdump -d --no-show-raw-insn $extension]]
        } -result {}

        test dispatch-$name {chooses the same vector instructions} -body {
            shell $extension {SELECT maze_build();}
        } -result [shell $top/mazepath {SELECT maze_build();}]
    }

    test fast-math-$compiler {is refused} -body {
        attempt $compiler -std=c23 -E -ffast-math mazepath.c -o refused.i
    } -match glob -result *-fno-fast-math*

    test older-standard-$compiler {is refused, with the cure} -body {
        attempt $compiler -std=c17 -E mazepath.c -o refused.i
    } -match glob -result {*compile it with -std=c23*}
}

test own-sqlite {in the same folder is preferred to the system's} -body {
    foreach header {sqlite3.h sqlite3ext.h} {
        file copy [run pkg-config --variable=includedir sqlite3]/$header .
    }
    lsort -unique [regexp -all -inline {\S*sqlite3\w*\.h} [run cc -M mazepath.c]]
} -result {sqlite3.h sqlite3ext.h}

finish
