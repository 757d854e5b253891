// Stores levels, refuses one that cannot be won, and finds the way through the other.
import Database from "better-sqlite3";
import * as mazepath from "mazepath";

const db = new Database(":memory:");
mazepath.load(db);

db.exec(`CREATE TABLE levels(
  name TEXT PRIMARY KEY,
  map TEXT CONSTRAINT winnable CHECK (maze_reachable(map, 'S', 'G')))`);

const insert = db.prepare("INSERT INTO levels VALUES (?, ?)");
insert.run("cellar", ["S#G", "..."].join("\n"));
try {
  insert.run("vault", ["S#G", ".#."].join("\n"));
} catch (error) {
  console.log(`vault: ${error instanceof Error ? error.message : error}`);
}

const route = db.prepare("SELECT move FROM levels, maze_path(map, 'S', 'G') WHERE step > 0");
console.log(`cellar: ${route.pluck().all().join(", ")}`);
