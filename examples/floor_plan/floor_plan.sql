.load ./mazepath
-- An office as one row a cell, numbered from 1, as a survey or a drawing tool exports it.
.read sql/schema.sql
.import --csv examples/floor_plan/cells.csv survey

-- The rows can be searched as they are.
SELECT 'From the corner to the way out:',
       maze_shortest_path(maze_from_cells(y, x, kind, '{"wall":["wall","desk"]}'), 2, 2, 6, 7)
FROM survey;

-- To ask often, keep them in floor_cells, which has a packed copy. Here a door is slow.
INSERT INTO floor_cells (floor, row, col, cost)
SELECT 'ground', y, x, CASE kind WHEN 'floor' THEN 1 WHEN 'door' THEN 3 END FROM survey;
.read sql/refresh.sql

SELECT 'With doors at 3:', maze_shortest_path(grid, 2, 2, 6, 7) FROM floor_grids;
SELECT maze_render(grid, maze_path_json(grid, 2, 2, 6, 7)) FROM floor_grids;

-- A change counts at once, with or without a refresh.
UPDATE floor_cells SET cost = NULL WHERE floor = 'ground' AND row = 4 AND col = 5;
SELECT 'With the inner door locked:', maze_shortest_path(grid, 2, 2, 6, 7) FROM floor_grids;
