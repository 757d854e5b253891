-- Writes each fuzzer's first inputs into a folder of its name. See targets.c for their lines.
CREATE TABLE seeds(target, lines, source);
CREATE TABLE mazes AS SELECT replace(column1, '/', char(10)) maze FROM (VALUES
  ('#########/#S..#...#/#.#.#.#.#/#.#...#E#/#######.#'),
  ('S......./..##..../...#..#./......#./.#.....G'));

CREATE TABLE costs AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 270)
SELECT maze_from_cells(i / 27 - 3, i % 27, i % column1 * 0.5 - (i % 90 = 7) * 999,
                       '{"costs":"values","resolution":0.5}') grid
FROM n, (VALUES (1), (2), (5), (40), (270)) GROUP BY column1;

CREATE TABLE maps AS SELECT 'image: m.pgm;resolution: 0.05;origin: [-1.5, 2, ' || column1
  || '];negate: 0;occupied_thresh: 0.65;free_thresh: 0.25;mode: ' || column2 yaml
FROM (VALUES (0, 'trinary'), (0.3, 'scale'), (-2, 'raw'));

INSERT INTO seeds SELECT 'packed', '', maze_grid(maze) FROM mazes;
INSERT INTO seeds SELECT 'packed', '', grid FROM costs;
INSERT INTO seeds SELECT 'packed', '', maze_from_ros('P2 3 2 255 0 205 254 254 254 0', replace(yaml, ';', char(10))) FROM maps;
INSERT INTO seeds SELECT 'packed', '', maze_from_cells(3, 5, 1, '{"missing":"free","rows":30,"cols":70}');

INSERT INTO seeds SELECT 'characters', '|', maze FROM mazes;
INSERT INTO seeds VALUES
  ('characters', '|', '|  █████████████████████|  █S                E █|  ██████████ █████|'),
  ('characters', '{"wall":"+-│é","costs":{"~":5},"top_left":[1,-1]}|', '+--+│|S ~é |+--+'),
  ('characters', '{"free":" .","format":"characters","rows":2,"cols":5}|', '# . #|# # #'),
  ('characters', '{"costs":"values","wall":["0","#"],"missing":"free"}|', char(65279) || '1290' || char(13) || '|3#45'),
  ('characters', '|', 'type octile|height 2|width 5|map|.G@OT|SW...|'),
  ('characters', '|', '<?xml version="1.0"?><map>');

INSERT INTO seeds VALUES
  ('values', '||', '[[0,1,true],[false,1.0,"0"]]'),
  ('values', '||', 'array([[0., 1.],|  [1e0, 0.]], dtype=int8)'),
  ('values', '||', '{{0,1},{1,0},};'),
  ('values', '{"cols":3,"free":[0,2]}||', '[0,1,2,3,0,0]'),
  ('values', '{"costs":"values","missing":"wall"}||', '[[1.5 nan inf]|[null -2 0.25]]'),
  ('values', '||', 'Level one|0,1,0,|S,#,E,|1,1,0'),
  ('values', '{"header":true,"row_labels":true}||', '"","V1","V2"|"1",0,1|"2",1,0|'),
  ('values', '{"costs":"values","missing":"free"}||', '1,5;2;|3;;4,25'),
  ('values', '{"costs":{"door":0},"wall":"rock"}||', replace('door/rock/0|1/"a""b"/0', '/', char(9))),
  ('values', '{"format":"table","header":false}||', '0.000000000000000000e+00 1.000000000000000000e+00|1 0'),
  ('values', '|[[1,1,0],[1,2,1],[2,1,"#"],[2,2,0.0]]|', ''),
  ('values', '{"missing":"wall","costs":"values"}|[[-3,1,2.5],["4",70,null],[0,0,"7"]]|', ''),
  ('values', '{"missing":"free","rows":4,"cols":9,"top_left":[1,1],"wall":"x"}|[[2,2,"x"]]|', '');

-- So many different numbers that they are parsed in bulk.
INSERT INTO seeds WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n LIMIT 300)
SELECT 'values', '{"costs":"values","wall":9}||',
  column1 || group_concat(printf(column2, i * 1.1), column3) || column4
FROM n, (VALUES ('[[', '%.1f', ',', ']]', 300), ('', '%!.18e', ' ', '', 40), ('', '%d', ';', ';1,5', 40))
WHERE i < column5 GROUP BY column2;

CREATE TABLE images AS SELECT column1 image FROM (VALUES
  ('P1 3 2 010 1 0 0'), ('P2 #c' || char(10) || '2 2 1000 0 999 500 804'), ('P3 2 1 255 0 0 0 254 254 254'),
  ('P4 9 2 ' || x'a580ff00'), ('P5 3 2 255 ' || x'00cdfefffe00'), ('P5 2 1 65535 ' || x'00ffff00'),
  ('P6 2 1 255 ' || x'00cdfefffefe'));
INSERT INTO images SELECT maze_render(maze, NULL, '{"output":"png","scale":1}') FROM mazes;
-- 3 x 3 pixels, of each depth and colour type, interlaced or not. IRAW is explained in repair.h.
INSERT INTO images SELECT x'89504e470d0a1a0a0000000d494844520000000300000003' || d.column1 || x'0000'
  || i.column1 || x'00000000' || d.column2 || x'0000005049524157' || zeroblob(84) || x'0000000049454e4400000000'
FROM (VALUES (x'0100', ''), (x'1000', ''), (x'0802', ''), (x'0804', ''), (x'1006', ''),
  (x'0203', x'00000006504c5445000000ffffff000000000000000174524e538000000000')) d, (VALUES (x'00'), (x'01')) i;
INSERT INTO seeds SELECT 'images', '|' || yaml || '|', image FROM images, maps WHERE images.rowid % 3 + 1 = maps.rowid;
INSERT INTO seeds VALUES ('images', '{"threshold":100}||', 'P2 2 1 255 99 101');
INSERT INTO seeds SELECT 'images', '{"unknown":"free"}|' || yaml || '|', 'P2 2 1 255 205 0' FROM maps;
INSERT INTO seeds SELECT 'images', '{"cols":2,"costs":"values","type":"' || column1 || '"}||', x'00000000000000400000803f00000000'
FROM (VALUES ('uint8'), ('int8'), ('uint16'), ('int32'), ('float32'), ('float64'));

INSERT INTO seeds SELECT 'search', '|' || column1 || '|', maze FROM mazes, (VALUES
  ('|S|edge|{"output":"svg","marks":"S","heat":[[1,1]]}'),
  ('{"moves":8,"corners":"one","diagonal_cost":1.5}|[1,1]|[[3,3],[1,3],[1,7]]|{"output":"png","scale":2}'),
  ('{"moves":"any","avoid":[[1,2]]}|[1,1]|[3,5]|'),
  ('{"turn_cost":2,"max_distance":12}|[["1","1"]]|["[3,5]"]|'),
  ('{"links":[[1,1,3,7,0.5],[3,1,1,5,2,-1]],"index":true}|[1,1]|[3,7]|'),
  ('{"reach":"adjacent","end":"any","order":"given"}|[1,1]|[[2,2],[0,4],[3,6]]|'),
  ('{"reach":"closest"}|[[1,1],[3,1]]|[0,8]|'));
INSERT INTO seeds WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 600)
SELECT 'search', '|' || column1 || '|[0,1]|' || column2 || '|{"output":"svg"}|',
  group_concat(substr('..#.....#...#', i * i / 7 % 13 + 1, 1) || substr('|', 1, i % 30 = 29), '')
FROM n, (VALUES ('{"moves":8}', '[19,28]'), ('{"max_distance":3}', '[1,1]'), ('', '[18,3]'))
GROUP BY column1;
INSERT INTO seeds WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 19)
SELECT 'search', '||[0,0]|' || json_group_array(json_array(i * 7 % 4, i % 5)) || '||', '.....|.....|.....|.....' FROM n;
INSERT INTO seeds VALUES
  ('search', '{"costs":"values"}|{"moves":8,"index":true}|[0,0]|[[2,3],[0,3]]||', '1.5,0,3,2|9,-1,0,7|1,1,4,1'),
  ('search', '{"costs":"values","resolution":0.1}|{"avoid":"[[1,1]]"}|[0,0]|[2,3]||', '1032|9107|1141');

SELECT count(writefile(target || '/seed' || rowid, CAST(replace(lines, '|', char(10)) ||
  CASE WHEN target IN ('packed', 'images') THEN source ELSE replace(source, '|', char(10)) END AS BLOB)))
FROM seeds;
