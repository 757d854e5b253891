"""Measures how far maze_tour is from the optimum beyond 16 stops.

Run from the top of the repository, with SciPy 1.9 or later: python3 tests/quality/tours.py
The optimum is proved by integer programming or known from the shape of the problem; for many
scattered stops a lower bound stands in for it, which overstates the excess, and for many racks the
best of several tours, which understates it.
"""

import json
import random
import sqlite3
from typing import Any, Callable

import numpy
from scipy import optimize, sparse
from scipy.sparse import csgraph

TRIALS = 5
OPTIONS = json.dumps({"costs": "values", "reach": "adjacent"})
WALL = -1

Grid = list[list[int]]
Cell = tuple[int, int]
Problem = tuple[Grid, list[Cell]]
Family = Callable[[int], Problem]
Reference = Callable[[Grid, list[Cell]], float]

db = sqlite3.connect(":memory:")
db.enable_load_extension(True)
db.load_extension("./mazepath")


def cells_where(grid: Grid, test: Callable[[int], bool]) -> list[Cell]:
    return [(r, c) for r, line in enumerate(grid) for c, cost in enumerate(line) if test(cost)]


def scattered(grid: Grid, count: int) -> Problem:
    """Stops in the largest region."""
    cells = db.execute(
        "WITH r AS (SELECT * FROM maze_regions(?, '{\"costs\":\"values\"}'))"
        " SELECT row, col FROM r WHERE size = (SELECT max(size) FROM r)",
        [json.dumps(grid)],
    ).fetchall()
    return grid, random.sample(cells, count)


def obstacles(count: int) -> Problem:
    return scattered([random.choices([1, WALL], [3, 1], k=80) for _ in range(80)], count)


def terrain(count: int) -> Problem:
    return scattered([random.choices([0, 1, 3, 9, WALL], k=40) for _ in range(40)], count)


def racks_in(rows: int, cols: int, count: int) -> Problem:
    grid = [[WALL if r % 2 and c % 12 else 1 for c in range(cols)] for r in range(rows)]
    return grid, [(0, 0)] + random.sample(cells_where(grid, lambda cost: cost < 0), count - 1)


def racks(count: int) -> Problem:
    return racks_in(21, 37, count)


def warehouse(count: int) -> Problem:
    return racks_in(41, 85, count)


def lattice(count: int) -> Problem:
    grid = [[1] * 20 for _ in range(count // 20)]
    return grid, random.sample(cells_where(grid, bool), count)


def sides_of(grid: Grid, stop: Cell) -> list[Cell]:
    free = set(cells_where(grid, lambda cost: cost >= 0))
    r, c = stop
    beside = {(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)}
    return [stop] if stop in free else sorted(free & beside)


def optimum(grid: Grid, stops: list[Cell]) -> float:
    """Chooses legs between sides, and forbids each separate loop until one is left."""
    owned = [(i, side) for i, stop in enumerate(stops) for side in sides_of(grid, stop)]
    owner, sides = zip(*owned)
    query = "SELECT start, goal, distance FROM maze_matrix(?1, ?2, ?2, ?3)"
    rows = db.execute(query, [json.dumps(grid), json.dumps(sides), OPTIONS])
    start, goal, length = numpy.array([row for row in rows if owner[row[0]] != owner[row[1]]]).T
    source, target = numpy.take(owner, start), numpy.take(owner, goal)

    def incidence(ends: Any) -> Any:
        return sparse.csr_matrix((numpy.ones(len(ends)), (ends, range(len(ends)))))

    pair = numpy.minimum(source, target) * len(stops) + numpy.maximum(source, target)
    rules: list[tuple[Any, float, float]] = [
        (incidence(source), 1, 1),
        (incidence(start) - incidence(goal), 0, 0),
        (incidence(pair), 0, 1),
    ]
    while True:
        best = optimize.milp(
            length, integrality=1, bounds=(0, 1), constraints=rules, options={"mip_rel_gap": 0}
        )
        taken = best.x > 0.5
        legs = sparse.csr_matrix((taken[taken], (source[taken], target[taken])))
        loops, loop_of = csgraph.connected_components(legs)
        if loops == 1:
            return round(float(best.fun))
        leaving = [(loop_of[source] == loop) & (loop_of[target] != loop) for loop in range(loops)]
        rules.append((sparse.csr_matrix(leaving, dtype=float), 1, numpy.inf))


def lower_bound(grid: Grid, stops: list[Cell]) -> float:
    """Held and Karp's bound from spanning trees, for equal costs and stops that are free cells."""
    query = "SELECT distance FROM maze_matrix(?1, ?2, ?2, ?3) ORDER BY start, goal"
    rows = db.execute(query, [json.dumps(grid), json.dumps(stops), OPTIONS]).fetchall()
    legs = numpy.array(rows, float).reshape(len(stops), len(stops))
    tolls, best = numpy.zeros(len(stops)), 0
    for stride in 0.5 * 0.98 ** numpy.arange(300):
        priced = legs + tolls + tolls[:, None]
        ends = 1 + numpy.argsort(priced[0, 1:])[:2]
        length, degree = priced[0, ends].sum(), numpy.zeros(len(stops))
        degree[0], degree[ends] = 2, 1
        outside = numpy.arange(len(stops)) > 1
        gap, parent = numpy.where(outside, priced[1], numpy.inf), numpy.ones(len(stops), int)
        for _ in range(len(stops) - 2):
            stop = gap.argmin()
            length += gap[stop]
            degree[[stop, parent[stop]]] += 1
            outside[stop], gap[stop] = False, numpy.inf
            nearer = outside & (priced[stop] < gap)
            gap[nearer], parent[nearer] = priced[stop, nearer], stop
        best = max(best, length - 2 * tolls.sum())
        tolls += stride * (degree - 2)
    return best


def one_step_each(grid: Grid, stops: list[Cell]) -> float:
    return len(stops)


def tour_length(grid: Grid, stops: list[Cell]) -> float:
    query = "SELECT max(distance) FROM maze_tour(?, ?, ?)"
    return float(db.execute(query, [json.dumps(grid), json.dumps(stops), OPTIONS]).fetchone()[0])


def best_relisting(grid: Grid, stops: list[Cell]) -> float:
    """The shortest of the tours found for the stops as listed and in ten other orders."""
    lists = [stops] + [stops[:1] + random.sample(stops[1:], len(stops) - 1) for _ in range(10)]
    return min(tour_length(grid, listed) for listed in lists)


def excess(family: Family, count: int, reference: Reference, seed: int) -> float:
    random.seed(seed)
    grid, stops = family(count)
    return 100 * (tour_length(grid, stops) / reference(grid, stops) - 1)


for family, count, reference in [
    (obstacles, 300, lower_bound),
    (obstacles, 1000, lower_bound),
    (lattice, 1000, one_step_each),
    (warehouse, 400, best_relisting),
    (obstacles, 60, optimum),
    (terrain, 30, optimum),
    (racks, 20, optimum),
]:
    found = [excess(family, count, reference, seed) for seed in range(TRIALS)]
    mean, worst = numpy.mean(found), max(found)
    title = f"{family.__name__} {count} against {reference.__name__}"
    print(f"{title}: mean {mean:.2f}%, worst {worst:.2f}%", flush=True)
