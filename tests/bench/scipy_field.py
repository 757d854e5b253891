"""Prints the seconds that scipy's BFS takes from all the starts, building the graph aside.

Usage: scipy_field.py FILE COLS START...; the file has a byte a cell, 0 where it is free.
"""

import sys
import timeit

import numpy
from scipy import sparse
from scipy.sparse import csgraph


def main() -> None:
    free = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(-1, int(sys.argv[2])) == 0
    cells = numpy.arange(free.size).reshape(free.shape)
    left = cells[:, :-1][free[:, :-1] & free[:, 1:]]
    upper = cells[:-1][free[:-1] & free[1:]]
    ends = numpy.r_[left, upper], numpy.r_[left + 1, upper + free.shape[1]]
    one_way = sparse.csr_matrix((numpy.ones(len(ends[0])), ends), (free.size, free.size))
    graph = one_way + one_way.T

    def search() -> None:
        for start in sys.argv[3:]:
            csgraph.breadth_first_order(graph, int(start))

    print(min(timeit.repeat(search, number=1, repeat=3)))


main()
