# Random grids with random rules, and the rules of movement stated plainly, for the tests that
# compare with brute force. A cell is {row col}; a world is a dict.

proc below {bound} {expr {int(rand() * $bound)}}
proc one_of {args} {lindex $args [below [llength $args]]}
proc json_list {items} {return "\[[join $items ,]\]"}
proc json_tuples {tuples} {json_list [lmap tuple $tuples {json_list $tuple}]}
proc parse_tuples {json} {lindex [string map {[ \{ ] \} , " "} $json] 0}
proc near {a b} {expr {abs($a - $b) <= 1e-9 * max(abs($a), abs($b))}}

proc random_cell {world} {list [below [dict get $world rows]] [below [dict get $world cols]]}

proc random_cells {world count} {
    lmap i [lrepeat $count {}] {random_cell $world}
}

# Four moves and no other rule. `costs` are drawn from for each free cell.
proc plain_world {rows cols wall_chance {costs 1}} {
    set cells {}
    for {set row 0} {$row < $rows} {incr row} {
        for {set col 0} {$col < $cols} {incr col} {
            dict set cells [list $row $col] [expr {rand() < $wall_chance ? -1 : [one_of {*}$costs]}]
        }
    }
    return [dict create rows $rows cols $cols cells $cells moves 4 corners never diagonal {} \
        avoid {} links {} reach exact limit {}]
}

proc ruled_world {rows cols wall_chance} {
    set costs [one_of 1 1 {1 2 7} {0 1} {0 0.1 0.3 2.5} 0 3]
    set world [plain_world $rows $cols $wall_chance $costs]
    if {rand() < 0.4} {
        dict set world moves 8
        dict set world corners [one_of never one both]
        dict set world diagonal [one_of {} {} 1 1.5]
    }
    if {rand() < 0.3} {dict set world avoid [random_cells $world [one_of 1 2 3]]}
    while {rand() < 0.35} {
        dict lappend world links \
            [concat {*}[random_cells $world 2] [one_of 0 1 2.5 6] [one_of {} -1 -1 4]]
    }
    return $world
}

proc world_grid {world} {
    set lines {}
    dict for {cell cost} [dict get $world cells] {dict lappend lines [lindex $cell 0] $cost}
    return [json_tuples [dict values $lines]]
}

proc world_options {world args} {
    dict with world {}
    lappend args {"costs":"values"}
    if {$moves eq "any"} {lappend args {"moves":"any"}}
    if {$moves eq "8"} {lappend args {"moves":8} "\"corners\":\"$corners\""}
    if {$diagonal ne ""} {lappend args "\"diagonal_cost\":$diagonal"}
    if {$avoid ne ""} {lappend args "\"avoid\":[json_tuples $avoid]"}
    if {$links ne ""} {lappend args "\"links\":[json_tuples $links]"}
    if {$reach ne "exact"} {lappend args "\"reach\":\"$reach\""}
    if {$limit ne ""} {lappend args "\"max_distance\":$limit"}
    return "{[join $args ,]}"
}

# The cost of each cell that can be stood on.
proc open_cells {world {spared {}}} {
    dict filter [dict get $world cells] script {cell cost} {
        expr {$cost >= 0 && ($cell ni [dict get $world avoid] || $cell in $spared)}
    }
}

proc stand_ins {world open place} {
    if {[dict exists $open $place]} {return [list $place]}
    if {[dict get $world reach] ne "adjacent"} return
    lassign $place row col
    lmap {down right} {-1 0 0 -1 0 1 1 0} {
        set cell [list [expr {$row + $down}] [expr {$col + $right}]]
        if {![dict exists $open $cell]} continue
        set cell
    }
}

# For each open cell, the least price of one move to each cell that it leads to.
proc world_moves {world open} {
    dict with world {}
    set steps {0 1 0 -1 1 0 -1 0}
    if {$moves ne "4"} {lappend steps 1 1 1 -1 -1 1 -1 -1}
    if {$diagonal eq ""} {set diagonal [expr {sqrt(2)}]}
    set graph {}
    foreach cell [dict keys $open] {
        dict set graph $cell {}
        lassign $cell row col
        foreach {down right} $steps {
            set next [list [expr {$row + $down}] [expr {$col + $right}]]
            if {![dict exists $open $next]} continue
            set walls [expr {![dict exists $open [list $row [lindex $next 1]]]
                + ![dict exists $open [list [lindex $next 0] $col]]}]
            if {$walls > [lsearch {never one both} $corners]} continue
            dict set graph $cell $next \
                [expr {($down && $right ? $diagonal : 1) * [dict get $open $next]}]
        }
    }
    foreach link $links {
        lassign [list [lrange $link 0 1] [lrange $link 2 3]] a b
        foreach from [list $a $b] to [list $b $a] price [list [lindex $link 4] [lindex $link end]] {
            if {$price < 0 || ![dict exists $open $a] || ![dict exists $open $b]} continue
            if {[dict exists $graph $from $to] && [dict get $graph $from $to] < $price} continue
            dict set graph $from $to $price
        }
    }
    return $graph
}

# The distance to each cell that can be reached, by relaxing moves until none helps.
proc distances_from {graph start} {
    set found [dict create $start 0]
    for {set queue [list $start]; set at 0} {$at < [llength $queue]} {incr at} {
        set cell [lindex $queue $at]
        dict for {next price} [dict get $graph $cell] {
            set distance [expr {[dict get $found $cell] + $price}]
            if {[dict exists $found $next] && [dict get $found $next] <= $distance} continue
            dict set found $next $distance
            lappend queue $next
        }
    }
    return $found
}

proc within_limit {world distance} {
    set limit [dict get $world limit]
    expr {$limit eq "" || $distance <= $limit * (1 + 1e-9)}
}

# Runs `check` once for each seed, and returns the first complaint that it makes, if any.
proc first_complaint {trials check args} {
    for {set seed 1} {$seed <= $trials} {incr seed} {
        expr {srand($seed * 7919)}
        set complaint [$check {*}$args]
        if {$complaint ne ""} {return "seed $seed: $complaint"}
    }
}
