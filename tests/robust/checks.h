/* The adverse ways to run a statement. Each compares with the outcome of an undisturbed run. */
#ifndef TESTS_ROBUST_CHECKS_H
#define TESTS_ROBUST_CHECKS_H

#include "robust/script.h"

/* Counts a claim about attempt number `attempt` at a statement, and prints it if it fails. */
bool expect(bool holds, const char *claim, const char *sql, long long attempt);

/* Closes the connection, once it has given the right outcome again, and expects an empty heap. */
void expect_recovery(sqlite3_stmt *statement, outcome right, const char *sql, long long attempt);

void check_allocations(const script *statements);
void check_heap_limits(const script *statements);
void check_length_limits(const script *statements);
void check_interrupts(const script *statements);
void check_abandoned_cursors(const script *statements);
void check_threads(const script *statements);
void check_locale(const script *statements);

#endif
