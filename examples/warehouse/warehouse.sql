.load ./mazepath
-- Racks and orders from CSV: the order in which to pick, and which of two layouts walks less.

CREATE TABLE racks(layout TEXT, rack TEXT, row INTEGER, col INTEGER);
CREATE TABLE orders(order_id INTEGER, line INTEGER, rack TEXT);
.import --csv --skip 1 examples/warehouse/racks.csv racks
.import --csv --skip 1 examples/warehouse/orders.csv orders

-- A rack is a wall, and the rest of the 7 x 15 hall is floor.
CREATE TABLE layouts AS
SELECT layout, maze_from_cells(row, col, 1, '{"missing":"free","rows":7,"cols":15}') AS grid
FROM racks GROUP BY layout;

-- The stops of an order: the packing desk at (0, 0), then its lines, so stop n is line n.
CREATE TABLE trips AS
SELECT layout, order_id, json_group_array(json_array(row, col)) AS stops
FROM (SELECT layout, order_id, line, row, col FROM orders JOIN racks USING (rack)
      UNION SELECT layout, order_id, 0, 0, 0 FROM layouts, orders
      ORDER BY layout, order_id, line)
GROUP BY layout, order_id;

-- "adjacent" lets the picker stand on whichever side of a rack suits the walk.
CREATE VIEW picks AS
SELECT layout, order_id, t.*
FROM trips JOIN layouts USING (layout), maze_tour(grid, stops, '{"reach":"adjacent"}') t;

.print Order 101: what to pick, where to stand, and the steps so far
SELECT coalesce(o.rack, 'desk'), p.row, p.col, p.distance
FROM picks p LEFT JOIN orders o ON o.order_id = p.order_id AND o.line = p.stop
WHERE p.layout = 'cross aisle' AND p.order_id = 101 ORDER BY p.visit;

.print Steps for all orders
SELECT layout, sum(steps)
FROM (SELECT layout, max(distance) AS steps FROM picks GROUP BY layout, order_id)
GROUP BY layout ORDER BY 2;
