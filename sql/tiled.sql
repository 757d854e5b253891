-- Maps that Tiled saved as JSON (.tmj), as cell rows. The views need only SQLite's JSON functions.
--
--   INSERT INTO tiled_maps VALUES ('town', readfile('town.tmj'));
--   SELECT maze_from_cells(row, col, tile, '{"free":0}')
--   FROM tiled_cells WHERE map = 'town' AND layer = 'Walls';

CREATE TABLE IF NOT EXISTS tiled_maps(
  name TEXT PRIMARY KEY,
  json NOT NULL CONSTRAINT "a Tiled map saved as JSON" CHECK (
    CASE WHEN json_valid(ltrim(CAST(json AS TEXT), char(65279)))
      THEN json_type(ltrim(CAST(json AS TEXT), char(65279)), '$.layers') IS 'array' ELSE 0 END)
);

-- The tile layers, those inside groups too.
--
-- Here and below a scalar is fetched by a json_each of one row. A json_extract in the select list
-- would parse the whole layer again for each cell.
CREATE VIEW IF NOT EXISTS tiled_layers(map, layer, layer_id, orientation, json) AS
SELECT m.name, name.value, id.value, orientation.value, node.value
FROM tiled_maps m
LEFT JOIN json_each(ltrim(CAST(m.json AS TEXT), char(65279)), '$.orientation') orientation
CROSS JOIN json_tree(ltrim(CAST(m.json AS TEXT), char(65279))) node
CROSS JOIN json_each(node.value, '$.name') name
LEFT JOIN json_each(node.value, '$.id') id
WHERE CASE WHEN node.type = 'object' AND node.path GLOB '*.layers'
  THEN json_extract(node.value, '$.type') = 'tilelayer' END;

-- `tile` is the global tile id without its four flip and rotation bits; 0 is no tile. A finite
-- layer is taken as its own one chunk.
--
-- A view cannot RAISE, but SQLite quotes a bad JSON path in its error, so that carries the message.
CREATE VIEW IF NOT EXISTS tiled_cells(map, layer, layer_id, row, col, tile) AS
SELECT l.map, l.layer, l.layer_id,
  coalesce(y.value, 0) + cell.key / width.value, coalesce(x.value, 0) + cell.key % width.value,
  cell.value & 0x0FFFFFFF
FROM tiled_layers l
CROSS JOIN json_each(CASE
  WHEN json_extract(l.json, '$.encoding') = 'base64' OR json_type(l.json, '$.data') = 'text'
  THEN json_extract('{}', 'Tiled layer ' || l.layer || ' is base64 or compressed; in Map '
    || 'Properties set Tile Layer Format to CSV and save it again')
  WHEN l.orientation IN ('hexagonal', 'staggered')
  THEN json_extract('{}', 'Tiled map ' || l.map || ' is ' || l.orientation
    || ', so its neighbours are not those of a square grid')
  ELSE coalesce(json_extract(l.json, '$.chunks'), '[' || l.json || ']') END) chunk
CROSS JOIN json_each(chunk.value, '$.width') width
LEFT JOIN json_each(chunk.value, '$.x') x
LEFT JOIN json_each(chunk.value, '$.y') y
CROSS JOIN json_each(chunk.value, '$.data') cell;
