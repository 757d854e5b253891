-- LDtk projects (.ldtk) and levels (.ldtkl), as cell rows. The views need only SQLite's JSON
-- functions.
--
--   INSERT INTO ldtk_files VALUES ('world', readfile('world.ldtk'));
--   SELECT level, maze_from_cells(row, col, value, '{"free":0}')
--   FROM ldtk_cells WHERE file = 'world' AND layer = 'Collisions' GROUP BY level;

CREATE TABLE IF NOT EXISTS ldtk_files(
  name TEXT PRIMARY KEY,
  json NOT NULL CONSTRAINT "an LDtk project or level" CHECK (
    json_valid(ltrim(CAST(json AS TEXT), char(65279)))
    AND instr(CAST(json AS TEXT), '"layerInstances"'))
);

-- The layers of each level, wherever in the file the level is.
--
-- Here and below a scalar is fetched by a json_each of one row. A json_extract in the select list
-- would parse the whole layer again for each cell. A view cannot RAISE, but SQLite quotes a bad JSON
-- path in its error, so that carries the message.
CREATE VIEW IF NOT EXISTS ldtk_layers(file, level, layer, type, json) AS
SELECT f.name, level.value, name.value, type.value, layer.value
FROM ldtk_files f
CROSS JOIN json_tree(ltrim(CAST(f.json AS TEXT), char(65279))) node
CROSS JOIN json_each(node.value, '$.identifier') level
CROSS JOIN json_each(coalesce(json_extract(node.value, '$.layerInstances'),
  json_extract('{}', 'LDtk level ' || level.value || ' is saved apart from its project; store its '
    || '.ldtkl file instead'))) layer
CROSS JOIN json_each(layer.value, '$.__identifier') name
CROSS JOIN json_each(layer.value, '$.__type') type
WHERE CASE WHEN node.type = 'object' AND (node.key IS NULL OR node.path GLOB '*.levels')
  THEN json_type(node.value, '$.layerInstances') IS NOT NULL END;

-- The cells of IntGrid layers; `value` 0 is an empty cell.
CREATE VIEW IF NOT EXISTS ldtk_cells(file, level, layer, row, col, value) AS
SELECT l.file, l.level, l.layer, cell.key / width.value, cell.key % width.value, cell.value
FROM ldtk_layers l
CROSS JOIN json_each(l.json, '$.__cWid') width
CROSS JOIN json_each(coalesce(json_extract(l.json, '$.intGridCsv'),
  json_extract('{}', 'LDtk layer ' || l.layer || ' has no intGridCsv; save it with a newer LDtk'))
) cell
WHERE l.type = 'IntGrid';

-- Where each entity stands, in the cells of its own layer.
CREATE VIEW IF NOT EXISTS ldtk_entities(file, level, layer, entity, row, col) AS
SELECT l.file, l.level, l.layer, json_extract(e.value, '$.__identifier'),
  json_extract(e.value, '$.__grid[1]'), json_extract(e.value, '$.__grid[0]')
FROM ldtk_layers l
CROSS JOIN json_each(l.json, '$.entityInstances') e;
