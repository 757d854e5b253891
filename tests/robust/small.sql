-- Every function, reader and engine on the smallest input that reaches it. See script.h.

-- Grids of over 4,096 cells get the fast engines and windows.
:text = map('rooms', 24, 30, 5);
:small = maze_grid(:text);
:clutter = maze_grid(map('clutter', 66, 70, 15));
:rooms = maze_grid(map('rooms', 66, 70, 12));
:maze = maze_grid(map('narrow-maze', 67, 71));
:halves = maze_grid(map('halves', 66, 70, 3));
:open = maze_grid(map('open', 160, 160, 0));
:wide = maze_grid(map('clutter', 2, 16400, 1));
:counting = (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
  SELECT json_group_array(i / 8.0) FROM n);
:priced = maze_grid(:counting, '{"cols":20,"costs":"values"}');
:terrain = maze_set(maze_set(:small, scatter(90, 24), 2.5), scatter(40, 24), 0);
:swamp = maze_grid(map('narrow-maze', 66, 70), '{"costs":{"#":1e6,".":1.5}}');
:hall = maze_grid(map('rooms', 66, 70, 30));
:spread = scatter(12, 66);
:stops = (SELECT json_group_array(json_array(row, col)) FROM (SELECT row, col
  FROM maze_distances(:small, '[0,0]') ORDER BY (row * 31 + col * 17) % 101, row, col LIMIT 20));
:crowd = json_object('moves', 8, 'avoid', json(scatter(100, 60)));
:route = maze_path_json(:terrain, 0, 0, 23, 29, '{"moves":8}');
:png = maze_render(:small, NULL, '{"output":"png","scale":1}');
:pgm = CAST('P5 8 4 255 ' || replace(hex(zeroblob(16)), '00', 'z!') AS BLOB);
:yaml = 'image: a.pgm' || char(10) || 'resolution: 0.05' || char(10) || 'origin: [-2.5, 1.5, 0.25]'
  || char(10) || 'negate: 0' || char(10) || 'occupied_thresh: 0.65' || char(10) || 'free_thresh: 0.6';
:ros = maze_from_ros(:png, :yaml);
:csv = replace(replace(replace(:text, '.', '0,'), '#', '1,'), ',' || char(10), char(10));
:lists = '[[' || replace(rtrim(:csv, char(10)), char(10), '],[') || ']]';
:decimals = replace(replace(:csv, ',', ';'), '0', '1,5');
:titled = 'Floor plan' || char(10) || replace(replace(:csv, '1', '"wall"'), ',', char(9));
:spaced = replace(:csv, ',', ' ');
:blocks = replace(replace(:text, '#', char(9608)), '.', ' ');
:moving_ai = replace('type octile|height 24|width 30|map|', '|', char(10)) || replace(:text, '#', '@');
:pbm = 'P1 30 24 ' || :spaced;
:legend = (SELECT json_object('cols', 20, 'costs', json_group_object(value, key)) FROM json_each(:counting));
:options = '{"costs":"values"}';
:quoted = json_object('avoid', '' || scatter(300, 10));

-- Readers
SELECT maze_grid(:text);
SELECT maze_grid(:text, '{"wall":"x","costs":{"#":2.5},"resolution":0.25,"top_left":[-3,1000]}');
SELECT * FROM maze_cells(:blocks) LIMIT 40;
SELECT maze_grid(:lists);
SELECT maze_grid(:lists, '{"wall":[1,"a\u00e9",7],"free":[0,2]}');
SELECT maze_grid(:counting, '{"cols":20,"costs":"values"}');
SELECT maze_grid(:counting, :legend);
SELECT maze_grid(:csv);
SELECT maze_info(:csv, '{"header":true,"row_labels":true}');
SELECT maze_grid(:decimals, '{"costs":"values"}');
SELECT maze_grid(:titled, '{"wall":"wall"}');
SELECT maze_grid(:spaced);
SELECT maze_grid(:moving_ai);
SELECT maze_grid(zeroblob(600), '{"cols":30,"type":"uint8"}');
SELECT maze_grid(CAST(:text AS BLOB), '{"cols":31,"type":"uint16","costs":"values"}');
SELECT maze_grid(zeroblob(640), '{"cols":8,"type":"float64","costs":"values"}');
SELECT maze_grid(:png);
SELECT maze_grid(:pgm, '{"threshold":100.5}');
SELECT maze_grid(:pbm);
SELECT maze_grid(CAST('P4 16 2 abcd' AS BLOB)), maze_grid('P3 1 2 9 9 9 9 0 0 0');
SELECT maze_from_ros(:png, :yaml), maze_from_ros(:pgm, :yaml, '{"unknown":"free"}');
SELECT maze_grid(:terrain), maze_grid(:priced), maze_grid(:open), maze_valid(:terrain);
SELECT maze_grid(:terrain, '{"resolution":0.5}'), maze_valid(:priced);
SELECT maze_from_cells(row, col, cost IS NULL) FROM maze_cells(:small);
SELECT maze_from_cells(-row, -col, cost, '{"costs":"values"}') FROM maze_cells(:priced);
SELECT maze_from_cells(row * 9, col * 7, symbol, '{"missing":"wall"}') FROM maze_cells('S.#.G');
SELECT maze_from_cells(row, col, cost, '{"costs":"values","missing":"free","rows":30,"cols":40}')
  FROM maze_cells(:terrain);

SELECT maze_from_cells(row, col, CAST(cost AS TEXT), :options) FROM maze_cells('...');

-- Arguments that SQLite must expand or convert before they can be read
SELECT * FROM maze_cells(zeroblob(4), '{"cols":2,"type":"uint8"}');
SELECT maze_shortest_path(:small, '["[0,0]"]', '[["23","29"]]', :quoted);

-- Inspecting and editing
SELECT maze_info(:ros), maze_cost(:priced, 3, '4'), maze_build(), maze_version();
SELECT maze_find(:text, '#'), maze_find(:blocks, char(9608));
SELECT maze_to_cell(:ros, maze_to_world(:ros, :stops)), maze_to_world(:ros, '[1,1]');
SELECT maze_cost(:text, 0, 0), (SELECT count(*) >= 0 FROM maze_cache);
SELECT maze_set(:small, :stops, 1.5), maze_set(:priced, 'edge', 'wall');
SELECT maze_set(:priced, maze_find(replace(substr(:text, 1, 20), '#', '.'), '.'), '2');
SELECT maze_inflate(:terrain, 1.5);
SELECT maze_inflate(:wide, 1);
SELECT maze_overlay(:terrain, :priced, 10, -5), maze_overlay(:ros, :ros);

-- Paths, by each engine
SELECT maze_path_json(:small, 0, 0, 23, 29);
SELECT maze_path_json(:clutter, 0, 0, 65, 69), maze_shortest_path(:clutter, 65, 0, 0, 69);
SELECT maze_path_json(:clutter, '[[0,0],[1,1]]', 'edge', '{"avoid":[[0,1],[1,0]]}');
SELECT maze_path_json(:maze, 0, 0, 66, 70), maze_shortest_path(:maze, 66, 0, 0, 70);
SELECT maze_path_json(:rooms, 0, 0, 65, 69), maze_shortest_path(:rooms, 65, 0, 0, 69);
SELECT * FROM maze_path(:clutter, 0, 0, 65, 69, '{"moves":8,"avoid":[[5,5],[30,31]]}');
SELECT maze_path_json(:rooms, 0, 0, 65, 69, :crowd);
SELECT maze_path_json(:open, 80, 80, 82, 83, '{"avoid":[[81,81],[0,0]]}');
SELECT * FROM maze_matrix(:open, '[80,80]', '[[82,83],[79,80]]');
SELECT maze_path_json(maze_set(:small, :stops, 3), 0, 0, 23, 29);
SELECT maze_path_json(:terrain, 0, 0, 23, 29), maze_path_json(:priced, 0, 0, 19, 19, '{"moves":8}');
SELECT * FROM maze_path(:terrain, :stops, '[23,29]',
  '{"moves":8,"corners":"one","diagonal_cost":1.5,"turn_cost":0.5,"links":[[0,0,23,28,0.5,-1]]}');
SELECT * FROM maze_path(:small, 0, 0, 23, 29, '{"links":[[0,0,22,28,1],[0,1,1,1,2]]}');
SELECT * FROM maze_path(:swamp, 0, 0, 65, 69, '{"moves":8,"links":[[20,20,40,41,3]]}');
SELECT maze_path_json(:halves, 0, 0, 65, 69, '{"reach":"closest"}');
SELECT maze_path_json(:halves, 0, 0, 65, 35, '{"reach":"closest"}'),
  maze_path_json(:halves, 0, 0, 65, 40, '{"reach":"closest","index":false,"links":[[0,0,1,1,1]]}'),
  maze_path_json(:terrain, 0, 0, 23, 29, '{"reach":"closest","max_distance":20}');
SELECT maze_path_json(:text, '[0,0]', '#', '{"reach":"adjacent","max_distance":30.5}');
SELECT * FROM maze_path(:small, 0, 0, 23, 29, '{"moves":"any"}');
SELECT maze_path_json(:halves, 0, 0, 65, 69, '{"moves":"any","reach":"closest"}');
SELECT maze_path_json(:open, 80, 80, 84, 84, '{"moves":"any","avoid":[82,82]}');
SELECT maze_visible(:open, 0, 0, 100, 159, '{"avoid":[1,5]}');

-- Indexes, asked for and automatic, and the regions that answer "no path"
SELECT maze_shortest_path(:small, '[0,0]', value, '{"index":true}') FROM json_each(:stops);
SELECT maze_shortest_path(:small, '[[0,0],[23,0]]', '[[23,29],[0,29]]', '{"index":true,"moves":8}');
SELECT * FROM maze_matrix(:small, '[[0,0],[23,29]]', :stops, '{"index":true}');
SELECT maze_shortest_path(:halves, 0, 0, 65, column1) FROM (VALUES (69), (68), (67), (69), (68), (1), (67));

-- Fields
SELECT maze_distance_blob(:clutter, '[0,0]');
SELECT maze_distance_blob(:maze, '[0,0]');
SELECT maze_distance_blob(:hall, '[0,0]'), maze_distance_blob(:hall, '[0,0]', '{"moves":8,"avoid":[3,3]}');
SELECT maze_distance_blob(:swamp, '[0,0]');
SELECT maze_distance_blob(:small, :stops), maze_distance_blob(:terrain, :stops, '{"moves":8}');
SELECT maze_distance_blob(maze_set(:small, :stops, 3), '[0,0]', '{"avoid":[3,3]}');
SELECT * FROM maze_distances(:small, :stops);
SELECT * FROM maze_distances(maze_grid(:text, '{"costs":{"#":3}}'), :stops);
SELECT * FROM maze_flow(maze_grid(:text, '{"costs":{"#":3}}'), :stops);
SELECT * FROM maze_flow(:priced, '[[0,0],[9,9]]', '{"moves":8,"links":[[0,1,19,19,2]]}');
SELECT count(*), max(distance) FROM maze_distances(:clutter, :spread, '{"moves":8}');
SELECT row, col, distance FROM maze_distances(:terrain, '[0,0]', '{"turn_cost":1}');
SELECT * FROM maze_flow(:terrain, :stops, '{"links":[[0,0,23,28,0.5]]}');
SELECT distance, maze_arg2 FROM (VALUES (23, '[0,0]'), (1, '[0,1]'), (22, '[0,0]'))
  CROSS JOIN maze_distances(:small, column2) ON row = column1 AND col = 1;
SELECT (SELECT distance FROM maze_flow(:small, '[0,0]') WHERE row = column1 AND col = 1)
  FROM (VALUES (23), (1));

-- Questions
SELECT maze_reachable(:small, '[0,0]', :stops), maze_reachable(:terrain, '[0,0]', :stops, '{"max_distance":99}');
SELECT * FROM maze_matrix(:clutter, '[[0,0],[65,0]]', '[[65,69],[0,69],[1,1]]');
SELECT * FROM maze_matrix(:hall, '[0,0]', :spread);
SELECT * FROM maze_matrix(:maze, '[0,0]', '[[66,70],[0,70]]');
SELECT * FROM maze_matrix(:terrain, '[[0,0],[0,5]]', :stops, '{"reach":"adjacent"}');
SELECT * FROM maze_matrix(:small, :stops, '[0,0]', '{"moves":8}');
SELECT * FROM maze_regions(:small, '{"links":[[0,0,3,3,1]],"avoid":[0,4],"moves":8,"corners":"both"}');
SELECT * FROM maze_tour(:small, '[[0,0],[0,5],[23,29],[2,2],[23,0]]', '{"reach":"adjacent"}');
SELECT * FROM maze_tour(:small, '[[0,0],[23,29],[2,2]]', '{"order":"given","end":"last"}');
SELECT * FROM maze_tour('...................', 'edge');
SELECT * FROM maze_all_paths('[[1,1,1,1],[1,1,1,1],[1,1,1,1]]', 0, 0, 2, 3, :options);
SELECT * FROM maze_all_paths('[[0,0,0],[0,0,0],[0,0,0]]', 0, 0, 2, 2);
SELECT * FROM maze_all_paths(:terrain, '[[1,0],[0,0]]', '[[4,4],[2,3]]', '{"links":[[0,0,3,3,4]]}') LIMIT 5;

-- Pictures
SELECT maze_render(:text, :route), maze_render(:terrain, :route), maze_render(:blocks, :route);
SELECT maze_render(:terrain, :route, '{"output":"svg","marks":[[1,1],[2,2]]}');
SELECT maze_render(:small, json_array(json(:route), json('[[0,0],[9,20]]')), '{"output":"svg","heat":[0,0]}');
SELECT maze_render(:priced, '[[0,0],[1,1],[9,3]]', '{"output":"png","scale":2,"marks":[4,4]}');
SELECT maze_render(:small, '[[0,0],[0,1],[0,2],[22,28],[23,28],[23,29]]', '{"output":"png","scale":4}');
SELECT maze_render(:clutter, '[[0,0],[0,1],[0,2],[22,28],[23,28],[23,29]]', '{"output":"svg"}');

-- Errors, whose messages take memory too
SELECT maze_shortest_path(:small, 0, 0, 99, 0) /* refused */;
SELECT * FROM maze_path(:small, 0, 0, 1, 1, '{"mooves":8}') /* refused */;
SELECT * FROM maze_tour(:halves, '[[0,0],[1,1],[65,69]]') /* refused */;
SELECT maze_shortest_path(:small, 0, 0, 1, 1.5) /* refused */;
SELECT maze_cost(:small, 0, 9e999) /* refused */;
SELECT maze_info(:small, 7.5) /* refused */;
SELECT maze_shortest_path(:small, 0, 0, 1, 1, 7.5) /* refused */;
SELECT maze_from_cells(0, 0, 0, 7.5) /* refused */;
SELECT maze_grid(:text || 'x') /* refused */;
SELECT maze_grid(:csv || '1,x') /* refused */;
SELECT maze_grid(substr(:png, 1, 80)) /* refused */;
SELECT maze_grid(substr(:terrain, 1, 80)) /* refused */;
SELECT maze_from_ros(:png, 'origin: [') /* refused */;
SELECT maze_from_cells(0, 0, column1) FROM (VALUES (0), (1)) /* refused */;
SELECT maze_from_cells(column1, column1, 0) FROM (VALUES (0), (1)) /* refused */;
