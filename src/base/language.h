/* Refuses a compiler that is too old. clang is held only to the standard, since Apple and Android
 * number their versions of it in other ways. */
#ifndef MZP_BASE_LANGUAGE_H
#define MZP_BASE_LANGUAGE_H

#if !defined(__clang__) && __GNUC__ < 16
#error "mazepath needs GCC 16 or later, or clang"
#elif __STDC_VERSION__ < 202311L
#error "mazepath is written in C23: compile it with -std=c23"
#endif

#endif
