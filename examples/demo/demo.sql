.load ./mazepath
-- Stores a maze as a BLOB, then solves and draws it.
.read sql/schema.sql

INSERT INTO levels (name, grid) VALUES ('crypt', maze_grid('
  ###############################
  #.....#.........#.......#.....#
  #####.#.#######.#.#####.#.###.#
  #.....#.#.....#...#...#...#...#
  #.#####.#.###.#####.#.#####.###
  #.......#...#.......#.#...#...#
  #.#########.#########.#.#.###.#
  #...........#...........#.....#
  ###############################'));

SELECT printf('%s is stored in %d bytes. From (1, 1) to (7, 13) is %d moves:',
              name, length(grid), maze_shortest_path(grid, 1, 1, 7, 13))
FROM levels;

SELECT maze_render(grid, maze_path_json(grid, 1, 1, 7, 13)) FROM levels;

.print The first steps:
.headers on
SELECT p.step, p.row, p.col, p.move
FROM levels l, maze_path(l.grid, 1, 1, 7, 13) p
WHERE p.step BETWEEN 1 AND 6;
