# The libraries that know Unicode, from source, so that every target measures text alike.
# `ghost_text` links them all.
add_library(ghost_text INTERFACE)

ghost_source(utf8proc)
ghost_source_library(ghost_utf8proc ${utf8proc_SOURCE}/utf8proc.c)
target_include_directories(ghost_utf8proc SYSTEM PUBLIC ${utf8proc_SOURCE})
target_compile_definitions(ghost_utf8proc PUBLIC UTF8PROC_STATIC)
target_link_libraries(ghost_text INTERFACE ghost_utf8proc)

# SDL's own converter of encodings, under other names. A system's SDL calls the C library's instead,
# which needs modules that a player's machine may lack.
ghost_source(sdl2)
set(iconv_files ${PROJECT_BINARY_DIR}/generated/iconv)
file(CONFIGURE OUTPUT ${iconv_files}/portable_iconv.h CONTENT [[
#define SDL_iconv portable_iconv
#define SDL_iconv_open portable_iconv_open
#define SDL_iconv_close portable_iconv_close
#define SDL_iconv_string portable_iconv_string
#include <SDL_stdinc.h>
]])
file(CONFIGURE OUTPUT ${iconv_files}/portable_iconv.c @ONLY CONTENT [[
#include "portable_iconv.h"
#undef HAVE_ICONV
#define SDL_internal_h_
#include "@sdl2_SOURCE@/src/stdlib/SDL_iconv.c"
]])
ghost_source_library(ghost_iconv ${iconv_files}/portable_iconv.c)
target_include_directories(ghost_iconv SYSTEM PUBLIC ${iconv_files})
target_link_libraries(ghost_iconv PRIVATE ghost_libraries)
target_link_libraries(ghost_text INTERFACE ghost_iconv)

set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES utf8proc ${utf8proc_SOURCE}/LICENSE.md)
