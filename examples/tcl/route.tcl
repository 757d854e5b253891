# Solves and draws a maze. The argument is the path of the extension; without one, ./mazepath.
package require sqlite3

set extension [expr {$argc ? [lindex $argv 0] : "./mazepath"}]

sqlite3 db :memory:
if {[catch {db enable_load_extension 1} why]} {
    puts stderr "This Tcl's sqlite3 package cannot load extensions: $why. Use one that can,\
        such as Debian's libsqlite3-tcl, or rebuild it without SQLITE_OMIT_LOAD_EXTENSION."
    exit 1
}
db eval {SELECT load_extension($extension)}
db enable_load_extension 0

set maze {
    S.#...
    #.#.#.
    #...#G
}
puts "[db onecolumn {SELECT maze_shortest_path($maze, 'S', 'G')}] moves"
puts [db onecolumn {SELECT maze_render($maze, maze_path_json($maze, 'S', 'G'))}]
