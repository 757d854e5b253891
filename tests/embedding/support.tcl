# What the tests of installing begin with. Their first argument is the build folder. They run in
# a new folder outside the checkout, which `finish` removes.
package require tcltest
set build [file normalize [lindex $argv 0]]
set flags [lrange $argv 1 end]
set argv {}
namespace import ::tcltest::*

set top [file dirname [file dirname [file dirname [file normalize [info script]]]]]
set python [expr {[info exists env(PYTHON)] ? $env(PYTHON) : "/usr/bin/python3"}]

# A user's shell has none of what an outer make or Python left in the environment.
foreach name {MAKEFLAGS MAKELEVEL MFLAGS BUILD DESTDIR PYTHONPATH} {unset -nocomplain env($name)}

set scratch [exec mktemp -d]
cd $scratch

# What a command prints on both streams; an error if it fails.
proc run {args} {exec {*}$args 2>@1}

# What a command prints, whether or not it fails.
proc attempt {args} {
    catch {run {*}$args} output
    return $output
}

proc contents {path} {exec cat $path}

proc expected {example} {contents $::top/examples/$example/expected.txt}

# Saves the first block in `language` of a page of the manual, and returns the output shown for it.
proc save_block {page language path} {
    set pattern "```$language\n(\[^`\]*)```\n```text\n(\[^`\]*)\n```"
    regexp $pattern [contents $::top/docs/$page] -> code output
    exec cat >$path << $code
    return $output
}

proc exports {path} {run nm -D --defined-only --format=just-symbols $path}

# The libraries that a binary would load from outside its own folder, the C library's aside.
proc borrowed {path} {
    set found [regexp -all -inline {(\S+) => (\S+)} [run env -u LD_PRELOAD ldd $path]]
    lmap {whole name from} $found {
        if {[regexp {^lib[cm]\.} $name] || [file dirname $from] eq [file dirname $path]} continue
        set name
    }
}

proc unpack_release {} {
    run tar -xzf $::top/dist/mazepath-$::version.tar.gz
    return [pwd]/mazepath-$::version
}

proc finish {} {
    set failed $::tcltest::numTests(Failed)
    cleanupTests
    cd /
    file delete -force $::scratch
    exit [expr {$failed > 0}]
}

set version [run sqlite3 -init /dev/null -batch :memory: ".load $top/mazepath" \
    {SELECT maze_version()}]

# Reaches libpng, zlib and libyaml, and gives 0.5.
set uses_libraries {SELECT maze_shortest_path(maze_from_ros(
    maze_render('[[0,0]]', NULL, '{"output":"png", "scale":1}'),
    '{resolution: 0.5, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.25}'),
    0, 0, 0, 1)}
