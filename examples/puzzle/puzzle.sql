.load ./mazepath
-- A maze in a text file: in at E, and out by whichever opening in the outer wall is nearest.
-- It is kept as text, since a packed grid has no symbols for 'E' to name.
CREATE TABLE puzzles AS SELECT readfile('examples/puzzle/puzzle.txt') AS maze;

SELECT printf('Out in %d moves:', maze_shortest_path(maze, 'E', 'edge')) FROM puzzles;
SELECT maze_render(maze, maze_path_json(maze, 'E', 'edge')) FROM puzzles;
