/* The programs that run a query on the shelf, each time on a new connection. */
#ifndef TESTS_CLIENTS_H
#define TESTS_CLIENTS_H

/* Each gives the seconds taken to fetch every row. */
double time_in_c(const char *sql);
double time_in_python(const char *sql);

/* The whole process, its start included. */
double time_in_shell(const char *sql);

/* Runs `sql` once for each row of `parameters`, with that row's column x bound to $x. */
double time_bound(const char *sql, const char *parameters);

#endif
