"""A NumPy array of costs goes in, and an array of distances from one corner comes out."""

import json
import sqlite3

import mazepath
import numpy as np

# Mud costs 5 to enter, and an infinite cost is a wall.
costs = np.ones((4, 6))
costs[1:3, 1] = 5
costs[0:3, 3] = np.inf

db = sqlite3.connect(":memory:")
mazepath.load(db)

options = json.dumps({"type": "float64", "cols": costs.shape[1], "costs": "values"})
(field,) = db.execute(
    "SELECT maze_distance_blob(?, '[0,0]', ?)", (costs.astype("<f8").tobytes(), options)
).fetchone()
print(np.frombuffer(field, "<f4").reshape(costs.shape))
