// One source for a loop's plain and wide forms. The compiler vectorises a loop of fixed length with
// no branches, and both forms do the same operations on each item, so their results are equal.
//
//     SIMD_INLINE void scale(float *restrict values) { for (int i = 0; i < SIMD_BLOCK; i++) ... }
//     static void scale_plain(float *values) { scale(values); }
//     SIMD_WIDE static void scale_wide(float *values) { scale(values); }
#pragma once

#include "core/base.h"

#define SIMD_BLOCK 32 // Items. Arrays that such loops walk are padded to a multiple of it.
#define SIMD_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__)
#define SIMD_AVX2 // For the rare loop whose wide form needs intrinsics.
#define SIMD_WIDE __attribute__((target("avx2")))
static inline bool simd_wide_available(void) { return __builtin_cpu_supports("avx2"); }
#else
#define SIMD_WIDE
static inline bool simd_wide_available(void) { return false; }
#endif
