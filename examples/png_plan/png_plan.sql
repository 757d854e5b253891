.load ./mazepath
-- Walking distances on a floor plan saved as a PNG, at 4 cm a pixel. The plan is made up.
-- Dark pixels (walls, furniture) block the way, and pale ones (the tinted rooms) are floor.

CREATE TABLE office AS
SELECT plan, maze_inflate(plan, 0.25) AS walkable, '[145,4]' AS door
FROM (SELECT maze_grid(readfile('examples/png_plan/plan.png'), '{"resolution":0.04}') AS plan);

CREATE TABLE rooms(name TEXT, pixel TEXT); -- [y,x] as an image editor shows them
INSERT INTO rooms VALUES ('study', '[40,115]'), ('meeting room', '[26,400]'),
                         ('workshop', '[260,120]'), ('store', '[200,435]');

SELECT printf('%-12s %5.1f m', name, maze_shortest_path(walkable, door, pixel, '{"moves":"any"}'))
FROM office, rooms;

-- All four routes in one picture.
SELECT 'wrote build/png_plan.png' FROM office
WHERE writefile('build/png_plan.png', maze_render(plan,
  (SELECT json_group_array(maze_path_json(walkable, door, pixel, '{"moves":"any"}')) FROM rooms),
  '{"output":"png"}'));
