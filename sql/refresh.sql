-- Packs the floors of schema.sql whose cells have changed, and forgets those that have none left.
-- Answers are the same without it, only slower.

UPDATE packed_floors
SET grid = (SELECT g.grid FROM floor_grids g WHERE g.floor = packed_floors.floor)
WHERE typeof(grid) = 'null';

DELETE FROM packed_floors
WHERE NOT EXISTS (SELECT 1 FROM floor_cells c WHERE c.floor = packed_floors.floor);
