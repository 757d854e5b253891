-- Every call that can be long, on grids of :side x :side. See script.h. What takes tens of bytes a
-- cell, or a parameter that SQLite could not hold, has a side of :part.

:last = :side - 1;
:part = max(:side / 4, 800);
:text = map('clutter', :side, :side, 20);
:noisy = maze_grid(:text);
:open = maze_grid(map('open', :side, :side, 0));
:rooms = maze_grid(map('rooms', :side, :side, 31));
:winding = maze_grid(map('combs', :side, :side, 1));
:halves = maze_grid(map('halves', :side, :side, 5));
:maze = maze_grid(map('narrow-maze', :side, :side));
:line = maze_grid(map('open', 1, :side * :side, 0));
:column = maze_grid(map('open', :side * :side, 1, 0));
:part_text = map('clutter', :part, :part, 20);
:part_noisy = maze_grid(:part_text);
:part_rooms = maze_grid(map('rooms', :part, :part, 31));
:part_maze = maze_grid(map('narrow-maze', :part, :part));
:terrain = maze_grid(:text, '{"costs":{"#":3}}');
:mud = maze_grid(:text, '{"costs":{"#":20.5,".":9}}');
:part_terrain = maze_grid(:part_text, '{"costs":{"#":2.5}}');
:csv = replace(replace(:part_text, '.', '0,'), '#', '1,');
:lists = '[[' || replace(rtrim(:csv, ',' || char(10)), ',' || char(10), '],[') || ']]';
:raw = substr(CAST(:text AS BLOB), 1, :side * :side);
:raw_options = json_object('cols', :side, 'type', 'uint8', 'wall', 35);
:float_options = json_object('cols', :side, 'type', 'uint16', 'costs', 'values');
:pgm = CAST(printf('P5 %d %d 255 ', :side, :side) || :raw AS BLOB);
:png = maze_render(:part_noisy, NULL, '{"output":"png","scale":1}');
:yaml = '{image: a, resolution: 1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.85, free_thresh: 0.83}';
:ros = maze_from_ros(:pgm, :yaml);
:many = scatter(max(:side * :side / 64, 70000), :side);
:avoiding = '{"avoid":' || :many || '}';
:linking = '{"links":' || replace(:many, '],', ',1,1,2],') || '}';
:links = substr(:linking, 1, length(:linking) - 3) || ',1,1,2]]}';
:far = json_array(:last, :last);
:closed4 = json_object('reach', 'closest', 'avoid', json(:far), 'max_distance', 1e9);
:closed8 = json_set(:closed4, '$.moves', 8);
:eight = '{"moves":8}';
:part_far = json_array(:part - 1, :part - 1);
:route = maze_path_json(:part_maze, '[0,0]', :part_far);
:floor = maze_grid(map('open', 64, 64, 0));
:sixteen = scatter(16, 64);
:stops = scatter(min(:side / 16, 1000), 64);

-- Readers
SELECT maze_grid(:text);
SELECT maze_info(:text, '{"costs":{"#":3}}');
SELECT maze_grid(:csv);
SELECT maze_grid(:lists);
SELECT maze_grid(:raw, :raw_options);
SELECT maze_grid(:raw, :float_options);
SELECT maze_grid(:pgm, '{"threshold":40}');
SELECT maze_grid(:png);
SELECT maze_from_ros(:pgm, :yaml);
SELECT maze_grid(:terrain);
SELECT length(maze_from_cells(column1, column1, 2, '{"missing":"wall","costs":"values"}')) FROM (VALUES (0), (:last));

-- Inspecting and editing
SELECT maze_find(:part_text, '#');
SELECT maze_find(:text, 'x');
SELECT maze_to_world(:ros, :many);
SELECT maze_set(:noisy, :many, 2);
SELECT maze_inflate(:noisy, 1);
SELECT maze_inflate(:line, 3);
SELECT maze_overlay(:noisy, :rooms);
SELECT maze_overlay(:part_terrain, :part_rooms);

-- Paths
SELECT maze_path_json(:open, '[0,0]', :far);
SELECT maze_path_json(:noisy, '[0,0]', :far);
SELECT maze_path_json(:rooms, '[0,0]', :far);
SELECT maze_shortest_path(:winding, '[0,0]', :far);
SELECT step FROM maze_path(:winding, '[0,0]', :far) LIMIT 1;
SELECT maze_path_json(:part_maze, '[0,0]', :part_far);
SELECT maze_shortest_path(:line, 0, 0, 0, :side * :side - 1);
SELECT maze_shortest_path(:column, 0, 0, :side * :side - 1, 0);
SELECT maze_shortest_path(:halves, 0, 0, :last, :last - column1) FROM (VALUES (0), (1), (2), (0), (1));
SELECT maze_path_json(:noisy, '[0,0]', :far, '{"moves":8}');
SELECT maze_path_json(:rooms, '[0,0]', :far, '{"moves":8}');
SELECT maze_path_json(:terrain, '[0,0]', :far);
SELECT maze_path_json(:part_terrain, '[0,0]', :part_far, '{"moves":8,"turn_cost":1}');
SELECT maze_path_json(:part_rooms, '[0,0]', :part_far, '{"moves":"any"}');
SELECT maze_path_json(:part_noisy, '[0,0]', :part_far, '{"moves":"any"}');
SELECT maze_path_json(:mud, '[0,0]', :far, '{"moves":8}');
SELECT maze_shortest_path(:halves, '[0,0]', :far, '{"reach":"closest"}');
SELECT maze_shortest_path(:noisy, :many, 'edge');
SELECT maze_shortest_path(:noisy, '[0,0]', :many, '{"reach":"adjacent"}');
SELECT maze_shortest_path(:open, 0, 0, 9, 9, :avoiding);
SELECT maze_shortest_path(:open, 0, 0, 9, 9, :links);
SELECT maze_shortest_path(:part_rooms, '[0,0]', :part_far, '{"index":true}');
SELECT maze_shortest_path(:part_maze, '[0,0]', :part_far, '{"index":true,"moves":8}');
SELECT maze_visible(:line, 0, 0, 0, :side * :side - 1), maze_visible(:column, 0, 0, :side * :side - 1, 0);

-- Fields and questions
SELECT maze_distance_blob(:part_noisy, '[0,0]');
SELECT maze_distance_blob(:part_rooms, '[0,0]', '{"moves":8}');
SELECT * FROM maze_matrix(:rooms, '[0,0]', :many, '{"moves":8}') LIMIT 1;
SELECT maze_distance_blob(:part_terrain, 'edge', '{"moves":8}');
SELECT distance FROM maze_flow(:part_noisy, '[0,0]') WHERE row = :part - 1 AND col = :part - 1;
SELECT * FROM maze_distances(:noisy, :many) LIMIT 1;
SELECT * FROM maze_distances(:terrain, :many, :eight) LIMIT 1;
SELECT distance FROM maze_flow(:part_terrain, '[0,0]') WHERE row = :part - 1 AND col = :part - 1;
SELECT maze_reachable(:noisy, '[0,0]', :far);
SELECT * FROM maze_matrix(:noisy, '[0,0]', :many) LIMIT 1;
SELECT * FROM maze_regions(:noisy, '{"moves":8,"corners":"both"}') LIMIT 1;
SELECT * FROM maze_tour(:floor, :sixteen);
SELECT * FROM maze_tour(:floor, :stops);
SELECT distance FROM maze_all_paths(:part_rooms, '[0,0]', :part_far) LIMIT 2;

-- Pictures
-- With constant arguments, the longest gap would be SQLite's own copy of the result.
SELECT maze_render(:noisy, CASE WHEN random() IS NULL THEN '[]' END);
SELECT maze_render(:part_maze, :route, '{"output":"svg"}');
SELECT maze_render(:rooms, NULL, '{"output":"png","scale":1}');
SELECT maze_render(:part_maze, :route, '{"output":"png","scale":1,"heat":[0,0]}');
