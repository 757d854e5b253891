# The npm tarball, installed in a new project beside better-sqlite3.
source [file join [file dirname [info script]] support.tcl]

set tools $build/node-tools/node_modules

proc npm_install {folder args} {
    run npm install --prefix $folder --no-audit --no-fund --loglevel error {*}$args
}

proc js {script} {
    attempt node - << "const mazepath = require('mazepath');
        const db = new (require('better-sqlite3'))(':memory:');
        $script"
}

# The driver may take minutes to compile, so it is kept between runs.
npm_install $build/node-driver better-sqlite3@13
npm_install $scratch $top/dist/mazepath-$version.tgz
file copy {*}[glob $build/node-driver/node_modules/*] $tools/@types $tools/undici-types node_modules
file copy $top/examples/node/levels.mjs .

test manifest {has the extension's version, and this machine's platform} -body {
    js {const { version, os, cpu } = require("mazepath/package.json");
        console.log(version, os[0] === process.platform, cpu[0] === process.arch)}
} -result "$version true true"

test carried {libraries are all that it needs, and they work} -body {
    set extension [js {console.log(mazepath.loadable_path())}]
    list [borrowed $extension] [exports $extension] \
        [js "mazepath.load(db); console.log(db.prepare(`$uses_libraries`).pluck().get())"]
} -result {{} sqlite3_mazepath_init 0.5}

test licences {come with them} -body {
    lsort [glob -tails -directory node_modules/mazepath LICENSE*]
} -result {LICENSE LICENSE.libpng-dev LICENSE.libyaml-dev LICENSE.zlib1g-dev}

test example {runs as a module} -body {run node levels.mjs} -result [expected node]

test manual {runs} -body {run node manual.js} -result [save_block node.md js manual.js]

test by-path {the driver can load it itself, and a packed grid goes out and in} -body {
    js {db.loadExtension(mazepath.getLoadablePath());
        const grid = db.prepare("SELECT maze_grid('[[0,0,0]]')").pluck().get();
        console.log(db.prepare("SELECT maze_shortest_path(?, 0, 0, 0, 2)").pluck().get(grid))}
} -result 2

foreach {name db} {
    no-method {{}}
    no-connection undefined
    refusing {{ loadExtension() { throw new Error("extension loading is not allowed"); } }}
} {
    test $name {is told what to do} -body {js "mazepath.load($db)"} \
        -match glob -result {*Error: mazepath.load: *cannot load extensions. Use a Database of*}
}

test closed {other errors pass through} -body {js {db.close(); mazepath.load(db)}} \
    -match glob -result {*TypeError: The database connection is not open*}

test typed {TypeScript accepts the example, and refuses a path for a connection} -body {
    exec cat >wrong.mts << {import * as m from "mazepath"; m.load(m.loadable_path());}
    regexp -all -inline {\w+\.\w+(?=\()|TS\d+} [attempt $tools/.bin/tsc --noEmit --strict \
        --allowJs --checkJs --module nodenext levels.mjs wrong.mts]
} -result {wrong.mts TS2345}

finish
