#include "base/cpu.h"
#include <stdlib.h>
#include <string.h>

#if MZP_HAS_AVX2
#include <cpuid.h>

/* By cpuid itself: __builtin_cpu_supports does not link with every toolchain. */
static mzp_isa best_isa() {
  enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };
  const unsigned avx512 = bit_AVX512F | bit_AVX512VL | bit_AVX512BW;
  const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return MZP_ISA_BASELINE;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & extended) != extended)
    return MZP_ISA_BASELINE;
  bool has_avx512 = (b & avx512) == avx512;
  if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !(c & bit_LZCNT)) return MZP_ISA_BASELINE;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if (has_avx512 && (a & SAVES_ZMM) == SAVES_ZMM) return MZP_ISA_AVX512;
  return (a & SAVES_YMM) == SAVES_YMM ? MZP_ISA_AVX2 : MZP_ISA_BASELINE;
}
#else
static mzp_isa best_isa() {
  return MZP_ISA_BASELINE;
}
#endif

#ifdef __SSE2__
#define BASELINE_NAME "sse2"
#elifdef __ARM_NEON
#define BASELINE_NAME "neon"
#else
#define BASELINE_NAME "portable"
#endif

mzp_isa mzp_detect_isa() {
  const char *forced = getenv("MAZEPATH_ISA");
  if (forced && strcmp(forced, "baseline") == 0) return MZP_ISA_BASELINE;
  mzp_isa best = best_isa();
  return forced && strcmp(forced, "avx2") == 0 && best > MZP_ISA_AVX2 ? MZP_ISA_AVX2 : best;
}

const char *mzp_isa_name(mzp_isa isa) {
  static const char *const NAMES[] = {BASELINE_NAME, "avx2", "avx512"};
  return NAMES[isa];
}
