.load ./mazepath
-- Two floors joined by stairs: how far is each desk from an exit, and who has no way out?

-- E is an exit and ^ the stairs. A cell is half a metre wide.
CREATE TABLE floors(floor INTEGER PRIMARY KEY, plan TEXT);
INSERT INTO floors VALUES (0, '
################
E......#.......#
#......#.......#
#..............E
#......#.......#
#^.....#.......#
################'), (1, '
################
#....#.....#...#
#....#.....#...#
#..........#####
#....#.........#
#^...#.........#
################');

CREATE TABLE desks(name TEXT, floor INTEGER, row INTEGER, col INTEGER);
INSERT INTO desks VALUES
  ('reception', 0, 2, 3), ('post room', 0, 5, 9), ('accounts', 1, 1, 2),
  ('design', 1, 1, 9), ('legal', 1, 5, 14), ('archive', 1, 1, 13);

-- One grid holds both floors, the upper 100 rows below the ground. The stairs count as 8 metres.
CREATE TABLE building AS
SELECT maze_overlay(maze_grid(ground.plan, '{"wall":"#","resolution":0.5}'),
                    maze_grid(upper.plan, '{"wall":"#","resolution":0.5}'), 100, 0) AS grid,
       maze_find(ground.plan, 'E', '{"wall":"#"}') AS exits,
       '{"moves":8,"links":[[5,1,105,1,8]]}' AS rules
FROM floors ground, floors upper
WHERE ground.floor = 0 AND upper.floor = 1;

-- One search serves every desk.
CREATE VIEW escapes AS
SELECT d.name, d.floor, round(f.distance, 1) AS metres, f.goal_row, f.goal_col
FROM building b CROSS JOIN desks d
LEFT JOIN maze_flow(b.grid, b.exits, b.rules) f ON f.row = 100 * d.floor + d.row AND f.col = d.col;

.print Metres to the nearest exit, farthest first
SELECT name, floor, metres, printf('exit (%d, %d)', goal_row, goal_col)
FROM escapes WHERE metres IS NOT NULL ORDER BY metres DESC;

.print No way out
SELECT name, floor FROM escapes WHERE metres IS NULL;

.print Square metres in each connected part of the building
SELECT DISTINCT r.region, r.size * 0.25 FROM building b, maze_regions(b.grid, b.rules) r;
