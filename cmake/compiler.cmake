# Language levels, warnings and sanitizers, for every target.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
if(EMSCRIPTEN) # A player downloads it.
  set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(
  -Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  # Messages are cut to fit their buffers on purpose.
  "$<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>"
  # Fused multiply-add would make results depend on the processor.
  -ffp-contract=off -fno-math-errno
  # Nothing reads the floating-point flags, and without them `floor` and its like are inlined.
  "$<$<C_COMPILER_ID:GNU>:-fno-trapping-math>")
add_link_options($<$<NOT:$<PLATFORM_ID:Emscripten>>:LINKER:--as-needed>)

if(GHOST_WERROR)
  add_compile_options(-Werror)
endif()

if(GHOST_SANITIZE)
  add_compile_options(-fsanitize=${GHOST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GHOST_SANITIZE})
  add_compile_definitions(GHOST_SANITIZED)
endif()
