.load ./mazepath
-- Terrain, a door and its key, and units that block one another.
-- ~ is swamp, D a locked door, k its key and $ the treasure.

CREATE TABLE level(plan TEXT);
INSERT INTO level VALUES ('
##############
#...~~~..#...#
#...~~~..D..$#
#...~~~..#...#
#........#####
#k..~~~......#
##############');

CREATE TABLE units(name TEXT PRIMARY KEY, row INTEGER, col INTEGER, has_key INTEGER DEFAULT 0);
INSERT INTO units(name, row, col) VALUES ('knight', 1, 1), ('ogre', 5, 11);

-- Each unit's rules. The door is a wall without the key. Every unit is in `avoid`, which never
-- covers the start, so one list serves whoever moves.
CREATE VIEW movers AS
SELECT name, plan, json_array(row, col) AS here,
       json_object('wall', CASE WHEN has_key THEN '#' ELSE '#D' END,
                   'costs', json_object('~', 4),
                   'avoid', json((SELECT json_group_array(json_array(row, col)) FROM units))) AS rules
FROM units, level;

CREATE VIEW knight AS SELECT * FROM movers WHERE name = 'knight';

.print Cost to the treasure without the key, and to the key
SELECT maze_shortest_path(plan, here, '$', rules), maze_shortest_path(plan, here, 'k', rules)
FROM knight;

UPDATE units SET row = 5, col = 1, has_key = 1 WHERE name = 'knight';

.print With the key, by the causeway
SELECT maze_shortest_path(plan, here, '$', rules) FROM knight;
SELECT maze_render(plan, maze_path_json(plan, here, '$', rules), '{"wall":"#"}') FROM knight;

UPDATE units SET row = 4, col = 5 WHERE name = 'ogre';

.print The ogre takes the causeway, so the knight wades round it
SELECT maze_shortest_path(plan, here, '$', rules) FROM knight;
SELECT maze_render(plan, maze_path_json(plan, here, '$', rules), '{"wall":"#"}') FROM knight;

.print Tiles that each unit can move to with 4 movement points
SELECT name, count(*) - 1
FROM movers, maze_distances(plan, here, json_set(rules, '$.max_distance', 4))
GROUP BY name;

.print Can the knight see the ogre, and the treasure while the door is shut?
SELECT maze_visible(plan, k.row, k.col, o.row, o.col, '{"wall":"#D"}'),
       maze_visible(plan, k.row, k.col, 2, 12, '{"wall":"#D"}')
FROM level, units k, units o WHERE k.name = 'knight' AND o.name = 'ogre';
