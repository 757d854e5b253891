-- Two ways to keep grids: a whole level in one BLOB, or a row for each cell.
-- Read it as it is, or copy the half that you need and change the names.

CREATE TABLE levels (
  name TEXT PRIMARY KEY NOT NULL,
  grid BLOB NOT NULL CHECK (maze_valid(grid))
);

-- A cell with a NULL cost, or with no row, is a wall. Add no rowid and no other unique key: REPLACE
-- could then remove a cell of another floor, and it fires no trigger for the rows that it removes.
CREATE TABLE floor_cells (
  floor TEXT NOT NULL,
  row INTEGER NOT NULL,
  col INTEGER NOT NULL,
  cost NUMERIC DEFAULT 1 CHECK (cost BETWEEN 0 AND 1e7),
  PRIMARY KEY (floor, row, col)
) WITHOUT ROWID;

-- Each floor's cells packed, or NULL if they have changed since refresh.sql last ran.
CREATE TABLE packed_floors (
  floor TEXT PRIMARY KEY NOT NULL,
  grid BLOB
);

-- Query this: it is the packed copy while that holds, and otherwise packs the rows.
CREATE VIEW floor_grids (floor, grid) AS
SELECT p.floor, coalesce(p.grid, (
  SELECT maze_from_cells(c.row, c.col, c.cost, '{"costs":"values","missing":"wall"}')
  FROM floor_cells c WHERE c.floor = p.floor))
FROM packed_floors p;

-- The triggers call no function of the extension, so a program without it may write cells. They use
-- NOT EXISTS since the writer's own OR REPLACE or OR ABORT would override an OR IGNORE here.
CREATE TRIGGER floor_cell_inserted AFTER INSERT ON floor_cells BEGIN
  UPDATE packed_floors SET grid = NULL WHERE floor = new.floor AND typeof(grid) = 'blob';
  INSERT INTO packed_floors (floor)
  SELECT new.floor WHERE NOT EXISTS (SELECT 1 FROM packed_floors WHERE floor = new.floor);
END;

CREATE TRIGGER floor_cell_updated AFTER UPDATE ON floor_cells BEGIN
  UPDATE packed_floors SET grid = NULL
  WHERE floor IN (old.floor, new.floor) AND typeof(grid) = 'blob';
  INSERT INTO packed_floors (floor)
  SELECT new.floor WHERE NOT EXISTS (SELECT 1 FROM packed_floors WHERE floor = new.floor);
END;

CREATE TRIGGER floor_cell_deleted AFTER DELETE ON floor_cells BEGIN
  UPDATE packed_floors SET grid = NULL WHERE floor = old.floor AND typeof(grid) = 'blob';
END;
