/* Which vector instructions this CPU and its operating system allow. */
#ifndef MZP_BASE_CPU_H
#define MZP_BASE_CPU_H

typedef enum {
  MZP_ISA_BASELINE, /* what the compiler assumes anyway: SSE2, NEON, or none */
  MZP_ISA_AVX2,     /* with BMI1, BMI2, LZCNT and POPCNT */
  MZP_ISA_AVX512    /* all that, with AVX-512 F, VL and BW */
} mzp_isa;

/* MZP_AVX2 and MZP_AVX512 mark the further copies of a function that is built for each. mingw's gcc
 * misaligns spilled AVX registers, so it gets the baseline only. */
#if defined(__x86_64__) && !(defined(_WIN32) && !defined(__clang__))
#define MZP_HAS_AVX2 1
#define MZP_AVX2 [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]]
/* Vectors of 512 bits lower the clock of some Intel CPUs by more than they gain. Only GCC lets a
 * function say so. */
#ifdef __clang__
#define MZP_NARROW_VECTORS
#else
#define MZP_NARROW_VECTORS ",prefer-vector-width=256"
#endif
#define MZP_AVX512                                                                                 \
  [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw" MZP_NARROW_VECTORS)]]
#else
#define MZP_HAS_AVX2 0
#define MZP_AVX2
#define MZP_AVX512
#endif

/* Builds an inline function, whose first argument is an mzp_isa, once for each, and lists the
 * copies in `table`. */
#define MZP_FOR_EACH_ISA(table, type, function, parameters, ...)                                   \
  static type function##_baseline parameters {                                                     \
    return function(MZP_ISA_BASELINE, __VA_ARGS__);                                                \
  }                                                                                                \
  MZP_AVX2 [[gnu::flatten]] static type function##_avx2 parameters {                               \
    return function(MZP_ISA_AVX2, __VA_ARGS__);                                                    \
  }                                                                                                \
  MZP_AVX512 [[gnu::flatten]] static type function##_avx512 parameters {                           \
    return function(MZP_ISA_AVX512, __VA_ARGS__);                                                  \
  }                                                                                                \
  static typeof(function##_baseline) *const table[] = {function##_baseline, function##_avx2,       \
                                                       function##_avx512};

/* The best there is, unless MAZEPATH_ISA in the environment is baseline or avx2. Slow: ask once. */
mzp_isa mzp_detect_isa();

const char *mzp_isa_name(mzp_isa isa);

#endif
