.load ./mazepath
-- A route in metres across a ROS map, for a robot of radius 0.22 m.
-- The map is made up: 10 m by 6.5 m, with one gap of 35 cm that the robot cannot pass.

CREATE TABLE lab AS
SELECT map, maze_inflate(map, 0.22) AS clear,
       maze_to_cell(map, '[-1.0, 3.8]') AS dock, maze_to_cell(map, '[7.2, 2.4]') AS bench
FROM (SELECT maze_from_ros(readfile('examples/robot/lab.pgm'),
                           readfile('examples/robot/lab.yaml')) AS map);

SELECT printf('a point would travel %.2f m, the robot %.2f m',
              maze_shortest_path(map, dock, bench, '{"moves":"any"}'),
              maze_shortest_path(clear, dock, bench, '{"moves":"any"}'))
FROM lab;

-- The waypoints in the map's frame.
SELECT printf('x %6.3f  y %6.3f  after %5.2f m', json_extract(xy, '$[0]'), json_extract(xy, '$[1]'), distance)
FROM (SELECT maze_to_world(map, json_array(p.row, p.col)) AS xy, p.distance
      FROM lab, maze_path(clear, dock, bench, '{"moves":"any"}') p);

-- The route over the real walls. Colour is the distance from the dock.
SELECT 'wrote build/robot.svg' FROM lab
WHERE writefile('build/robot.svg',
                maze_render(map, maze_path_json(clear, dock, bench, '{"moves":"any"}'),
                            json_object('output', 'svg', 'heat', dock, 'moves', 8)));
