/* What the Makefile's flags see to in the ordinary build. */

#ifdef __FAST_MATH__
#error "mazepath needs exact arithmetic: compile this file with -fno-fast-math"
#endif

/* Fused arithmetic would make distances differ in the last bit from one CPU to another. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif

/* mingw's own isnan and isfinite set this warning off. */
#ifdef __MINGW32__
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#endif

#ifndef MAZEPATH_PNG
#define MAZEPATH_PNG 0
#endif
#ifndef MAZEPATH_YAML
#define MAZEPATH_YAML 0
#endif

#include "sqlite3ext.h"

#include "mazepath.h"

/* Only the entry point leaves a shared library. Other libraries' headers are read with their own
 * visibility, or their functions would be sought in this one. */
#ifdef _WIN32
#define MZP_OURS
#define MZP_THEIRS
#else
#define MZP_OURS _Pragma("GCC visibility push(hidden)")
#define MZP_THEIRS _Pragma("GCC visibility pop")
#endif
