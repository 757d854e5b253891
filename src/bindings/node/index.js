// Loads mazepath, the SQLite extension for shortest paths on grids. index.d.ts has the contracts.
"use strict";

const path = require("node:path");

// What node:sqlite, SQLite itself and Bun say when loading is turned off.
const REFUSALS = /loading is not allowed|not authorized|does not support dynamic extension/i;

const CURE =
  "Use a Database of better-sqlite3, or open one of node:sqlite with { allowExtension: true }.";

/** @type {typeof import("./index").loadable_path} */
function loadable_path() {
  return path.join(__dirname, "mazepath.so");
}

/** @type {typeof import("./index").load} */
function load(db) {
  if (typeof db?.loadExtension !== "function") {
    throw new TypeError(
      `mazepath.load: db has no loadExtension method, so it cannot load extensions. ${CURE}`,
    );
  }
  try {
    db.loadExtension(loadable_path());
  } catch (cause) {
    if (!REFUSALS.test(String(cause))) throw cause;
    throw new Error(`mazepath.load: this connection cannot load extensions. ${CURE}`, { cause });
  }
}

exports.load = load;
exports.loadable_path = loadable_path;
exports.getLoadablePath = loadable_path;
