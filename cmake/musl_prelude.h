// What musl's maths needs in order to compile against another C library's headers.
#pragma once

#include <math.h>

#define hidden
#define weak_alias(old, new)

// glibc declares these names, with other parameters.
#define __sin musl_sin
#define __cos musl_cos
#define __tan musl_tan
#define __sinl musl_sinl
#define __cosl musl_cosl
#define __tanl musl_tanl

// With fused multiply-add, log and pow would take another path.
#undef __FP_FAST_FMA
