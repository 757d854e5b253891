/* The rules of movement and Dijkstra's search, as plain as can be and apart from src/. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "property/problem.h"

enum { HEADINGS = 8, NO_HEADING = HEADINGS };
extern const char *const HEADING_NAMES[HEADINGS];

/* Free, and not avoided unless a start. */
bool is_open(const problem *p, int cell);

/* The cell that a step leads to, or -1 if the rules forbid it. */
int step_to(const problem *p, int cell, int heading);

/* Of a step into `cell`, turns aside. */
double step_price(const problem *p, int cell, int heading);

double turn_price(const problem *p, int last_heading, int heading);

/* Of the cheapest link, or infinity. */
double link_price(const problem *p, int from, int to);

/* The open cells that a listed place stands for. */
places stand_ins(const problem *p, int place);

/* Whether `cell` is a stand-in of any of the list. */
bool stands_for(const problem *p, const places *list, int cell);

/* For each cell the distance from the nearest of `sources`, or backwards to it; infinity for none.
 * It takes no notice of max_distance. To be freed. */
double *reference_field(const problem *p, const places *sources, bool backwards);

/* Likewise from the starts, but it gives up after `effort` steps and leaves NAN where unsure. */
double *partial_field(const problem *p, int effort);

/* Finite, and not past max_distance. */
bool in_range(const problem *p, double distance);

/* That of the nearest stand-in that is in range, or infinity. */
double distance_to_place(const problem *p, const double *field, int place);

bool nearly_equal(double a, double b);

/* SQLITE_INTEGER or SQLITE_FLOAT; 0 where either is right, since the only fractional prices are
 * those of steps that cannot be taken on this grid. */
int distance_type(const problem *p);

#endif
