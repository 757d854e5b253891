-- Prints a hash of results that a fused multiply and add would change in the last bit.
CREATE TABLE n AS
  WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 1599) SELECT i FROM n;

CREATE TABLE grids AS
  SELECT maze_from_cells(i / 40, i % 40, iif(i * i * 7919 % 101 BETWEEN 1 AND 15, -1, cost),
                         '{"costs":"values", "resolution":0.07}') AS grid
  FROM (SELECT i, 1 AS kind, 1.3 AS cost FROM n UNION ALL SELECT i, 2, 0.1 + i * 37 % 89 / 7.0 FROM n)
  GROUP BY kind;

CREATE TABLE frames AS
  SELECT i, maze_from_ros('P1 40 40 ' || replace(hex(zeroblob(800)), '0', '0 '),
    printf('{resolution: 0.03, origin: [-1.7, 0.3, %f], negate: 0, occupied_thresh: 0.65,
             free_thresh: 0.25}', i / 9.7)) AS grid
  FROM n WHERE i < 60;

SELECT hex(sha3_query('
  SELECT distance FROM grids, maze_distances(grid, ''[0,0]'', ''{"moves":8}'');
  SELECT distance FROM grids, maze_distances(grid, ''[0,0]'', ''{"moves":8, "turn_cost":0.3}'');
  SELECT maze_shortest_path(grid, 0, 0, i / 40, i % 40, ''{"moves":8}'') FROM grids, n;
  SELECT maze_shortest_path(grid, 0, 0, i / 40, i % 40, ''{"moves":"any"}'') FROM grids, n
    WHERE grids.rowid = 1 AND i % 7 = 0;
  SELECT maze_to_world(grid, json_array(n.i / 40, n.i % 40)) FROM frames, n WHERE n.i % 31 = 0;
  SELECT maze_overlay(grid, ''[[0]]'', 47, -13) FROM frames;
  SELECT maze_inflate(grid, 0.15), maze_render(grid, NULL, ''{"output":"svg", "heat":[0,0]}'')
    FROM grids'));
