#include "base/cpu.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#if MZP_HAS_AVX2
#include <cpuid.h>

/* By cpuid itself: __builtin_cpu_supports does not link with every toolchain. */
static bool cpu_has_avx2(void) {
  enum { SAVES_XMM_AND_YMM = 6 };
  const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return false;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & extended) != extended) return false;
  if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !(c & bit_LZCNT)) return false;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return (a & SAVES_XMM_AND_YMM) == SAVES_XMM_AND_YMM;
}
#else
static bool cpu_has_avx2(void) {
  return false;
}
#endif

#if defined(__SSE2__)
#define BASELINE_NAME "sse2"
#elif defined(__ARM_NEON)
#define BASELINE_NAME "neon"
#else
#define BASELINE_NAME "portable"
#endif

mzp_isa mzp_detect_isa(void) {
  const char *forced = getenv("MAZEPATH_ISA");
  if (forced && strcmp(forced, "baseline") == 0) return MZP_ISA_BASELINE;
  return cpu_has_avx2() ? MZP_ISA_AVX2 : MZP_ISA_BASELINE;
}

const char *mzp_isa_name(mzp_isa isa) {
  return isa == MZP_ISA_AVX2 ? "avx2" : BASELINE_NAME;
}
