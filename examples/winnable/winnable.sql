.load ./mazepath
-- A table that refuses a level which cannot be won.
-- S is the start, E the exit, k the key and D the door that it opens.

CREATE TABLE levels(
  name TEXT PRIMARY KEY,
  plan TEXT NOT NULL,
  par INTEGER AS (maze_shortest_path(plan, 'S', 'k', '{"wall":"#D"}') +
                  maze_shortest_path(plan, 'k', 'E', '{"wall":"#"}')),
  CONSTRAINT key_before_door CHECK (maze_reachable(plan, 'S', 'k', '{"wall":"#D"}')),
  CONSTRAINT exit_in_reach CHECK (maze_reachable(plan, 'S', 'E', '{"wall":"#"}'))
);

CREATE TABLE drafts(name TEXT, plan TEXT);
INSERT INTO drafts VALUES ('cellar', '
#########
#S..#..E#
#.#.D...#
#k#.#...#
#########'), ('key behind the door', '
#########
#S..#..E#
#...D...#
#...#.k.#
#########'), ('exit walled in', '
#########
#S..#.#E#
#...D.###
#k..#...#
#########');

-- A plain INSERT of a bad level fails with "CHECK constraint failed"; OR IGNORE passes over it.
INSERT OR IGNORE INTO levels(name, plan) SELECT name, plan FROM drafts;

.print Accepted, with the fewest moves that win
SELECT name, par FROM levels;

.print Rejected
SELECT name FROM drafts WHERE name NOT IN (SELECT name FROM levels);

.print Edits that were let through when the door was bricked up
UPDATE OR IGNORE levels SET plan = replace(plan, 'D', '#');
SELECT changes();
