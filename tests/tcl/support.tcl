# What every Tcl test begins with: tcltest, SQLite, and `connect`.
package require tcltest
package require sqlite3
namespace import ::tcltest::*

set top [file dirname [file dirname [file dirname [file normalize [info script]]]]]
set extension ./mazepath
if {[info exists env(MAZEPATH_EXTENSION)]} {set extension $env(MAZEPATH_EXTENSION)}

# Makes `name` the command of a new connection with the extension loaded.
proc connect {name {path :memory:}} {
    global extension
    sqlite3 $name $path
    $name enable_load_extension 1
    $name eval {SELECT load_extension($extension)}
    return $name
}
