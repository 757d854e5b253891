# Runs the manual's SQL and the examples in the sqlite3 shell, and compares what they print.
#
#   tclsh tests/examples.tcl [--update] [PAGE.md | examples/NAME]...
#
# A page's sql blocks run in order in one shell. A text block right after one is its output;
# without one, it must only not fail. --update writes the real outputs in place of the expected.

set passed 0
set failed 0
set update [expr {[lindex $argv 0] eq "--update"}]

proc read_text {path} {
    set file [open $path]
    fconfigure $file -encoding utf-8
    try {return [read $file]} finally {close $file}
}

proc write_text {path text} {
    set file [open $path w]
    fconfigure $file -encoding utf-8
    try {puts -nonewline $file $text} finally {close $file}
}

# Shells of different versions introduce an error differently.
proc normalized {output} {
    regsub -all -line {^(Runtime error|Parse error|Error):?( near line \d+:)? (.*?)( \(\d+\))?$} \
        $output {Runtime error: \3} output
    return [string trimright $output]
}

proc run_shell {script} {
    catch {exec sqlite3 -batch -init /dev/null << $script 2>@1} output
    regsub {\n?child process exited abnormally$} $output "" output
    return $output
}

proc judge {where right expected got} {
    incr ::[expr {$right ? "passed" : "failed"}]
    if {!$right} {puts "$where\n-- expected:\n$expected\n-- got:\n$got\n"}
}

proc script_of {folder} {
    return [file join $folder [file tail $folder].sql]
}

# A folder without a script of its own name has a runner of its own.
proc everything {} {
    set folders [lmap folder [glob examples/*/] {
        if {![file exists [script_of $folder]]} continue
        set folder
    }]
    return [lsort [concat [glob README.md docs/*.md] $folders]]
}

proc check_example {folder} {
    set got [normalized [run_shell [read_text [script_of $folder]]]]
    if {$::update} {write_text $folder/expected.txt $got\n}
    set expected [normalized [read_text $folder/expected.txt]]
    judge $folder [expr {$got eq $expected}] $expected $got
}

# Each block as its SQL and the range of its output in the page, which is {-1 -1} for none.
proc blocks_of {page} {
    set body {((?:(?!```)[^\n]*\n)*)}
    set found [regexp -all -inline -indices "```sql\n$body```\\s*(?:```text\n$body```)?" $page]
    lmap {whole sql output} $found {list [string range $page {*}$sql] $output}
}

proc check_page {path} {
    set page [read_text $path]
    set blocks [blocks_of $page]
    set script ".load ./mazepath\n"
    foreach block $blocks {append script [lindex $block 0] ".print <<end>>\n"}
    set outputs [split [string map {<<end>>\n \0} [run_shell $script]\n] \0]
    if {[llength $outputs] != [llength $blocks] + 1} {
        judge $path 0 "every block to end" [join $outputs]
        return
    }
    # Last first, so that an update leaves the ranges before it as they are.
    foreach block [lreverse $blocks] output [lreverse [lrange $outputs 0 end-1]] {
        lassign $block sql range
        set got [normalized $output]
        if {[lindex $range 0] < 0} {
            judge "$path\n$sql" [expr {![regexp -line {^Runtime error: } $got]}] "no error" $got
        } elseif {$::update} {
            lassign $range first last
            set page [string range $page 0 $first-1]$got\n[string range $page $last+1 end]
        } else {
            set expected [normalized [string range $page {*}$range]]
            judge "$path\n$sql" [expr {$got eq $expected}] $expected $got
        }
    }
    if {$::update} {write_text $path $page}
}

encoding system utf-8
file mkdir build
set targets [lrange $argv $update end]
if {![llength $targets]} {set targets [everything]}
foreach target $targets {
    if {[file isdirectory $target]} {
        check_example [string trimright $target /]
    } else {
        check_page $target
    }
}
puts "$passed passed, $failed failed"
exit [expr {$failed > 0}]
