"""Prints the seconds that Python takes to fetch a query's rows: time_query.py DATABASE SQL_FILE."""

import collections
import os
import pathlib
import sqlite3
import sys
import time


def main() -> None:
    db = sqlite3.connect(sys.argv[1])
    db.enable_load_extension(True)
    db.load_extension(os.environ.get("MAZEPATH_EXTENSION", "./mazepath"))
    sql = pathlib.Path(sys.argv[2]).read_text()
    start = time.perf_counter()
    collections.deque(db.execute(sql), maxlen=0)
    print(time.perf_counter() - start)


main()
