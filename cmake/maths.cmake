# The maths functions, from musl. A system's own give results that differ between C libraries, and
# even between processors. These take their place under the usual names, in shared libraries too.
# tests/e2e/same_bits_test.lua fails when Ghost calls one that is not listed here.
ghost_source(musl)

# The compiler may not work these out itself, since its results would differ from musl's.
set(maths_inexact acos asin atan atan2 cos cosh exp exp2 expm1 fmax fmin hypot log log10 log2 pow
  sin sincos sinh tan tanh)
# These have one right result, so the compiler may use an instruction instead.
set(maths_exact ceil copysign floor fmod frexp ldexp llround lrint lround modf remainder remquo rint
  round scalbn sqrt trunc)
set(maths_parts __cos __cosdf __expo2 __expo2f __math_divzero __math_divzerof __math_invalid
  __math_invalidf __math_oflow __math_oflowf __math_uflow __math_uflowf __math_xflow __math_xflowf
  __rem_pio2 __rem_pio2_large __rem_pio2f __sin __sindf __tan __tandf
  exp2f_data exp_data log2_data log2f_data log_data logf_data pow_data powf_data sqrt_data)
list(TRANSFORM maths_inexact REPLACE ".+" "\\0;\\0f")
list(TRANSFORM maths_exact REPLACE ".+" "\\0;\\0f")

set(files ${maths_inexact} ${maths_exact} ${maths_parts})
list(TRANSFORM files REPLACE ".+" "${musl_SOURCE}/src/math/\\0.c")
list(TRANSFORM maths_inexact PREPEND -fno-builtin- OUTPUT_VARIABLE options)

# Objects are always linked, whereas an archive would lose to a -lm that came before it.
add_library(ghost_musl OBJECT ${files})
target_compile_options(ghost_musl PUBLIC ${options} PRIVATE -w -O2 -fno-sanitize=all
  # Otherwise these two are compiled into calls to themselves.
  -fno-builtin-round -fno-builtin-roundf -fno-builtin-rint -fno-builtin-rintf
  "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/musl_prelude.h\""
  "SHELL:-idirafter \"${PROJECT_BINARY_DIR}/generated/musl\""
  "SHELL:-iquote \"${musl_SOURCE}/src/internal\"")
foreach(header endian.h features.h fp_arch.h) # Empty, for the systems that lack them.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/musl/${header} CONTENT "")
endforeach()
if(MINGW)
  # Its <math.h> would send some calls straight to Windows' own library.
  target_compile_definitions(ghost_musl PUBLIC __CRT__NO_INLINE _CRTIMP=)
endif()

add_library(ghost_maths INTERFACE)
target_link_libraries(ghost_maths INTERFACE ghost_musl $<TARGET_OBJECTS:ghost_musl>)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(names ${maths_inexact})
  list(TRANSFORM names PREPEND LINKER:--export-dynamic-symbol=)
  target_link_options(ghost_maths INTERFACE ${names})
endif()
