# The libraries that read fonts and know Unicode, from source, so that every target measures and
# draws text alike. `ghost_text` links them all.
foreach(name freetype harfbuzz icu unibreak utf8proc)
  ghost_source(${name})
endforeach()

add_library(ghost_text INTERFACE)
set(text_headers ${PROJECT_BINARY_DIR}/generated/text)

# Paths are relative to the library's source. Its users get the INCLUDES and the PUBLIC definitions.
function(ghost_text_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" NOTICE "FILES;INCLUDES;PUBLIC;PRIVATE")
  list(TRANSFORM given_FILES PREPEND ${${name}_SOURCE}/)
  list(TRANSFORM given_INCLUDES PREPEND ${${name}_SOURCE}/)
  ghost_source_library(ghost_${name} ${given_FILES})
  target_include_directories(ghost_${name} SYSTEM PUBLIC ${text_headers} ${given_INCLUDES})
  target_compile_definitions(ghost_${name} PUBLIC ${given_PUBLIC} PRIVATE ${given_PRIVATE} NDEBUG)
  target_compile_options(ghost_${name} PRIVATE -ffunction-sections -fvisibility=hidden -g0
    $<IF:$<PLATFORM_ID:Emscripten>,-Oz,-Os>
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>")
  target_link_libraries(ghost_${name} PRIVATE ghost_maths)
  target_link_libraries(ghost_text INTERFACE ghost_${name})
  set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES ${name} ${${name}_SOURCE}/${given_NOTICE})
endfunction()

# TrueType and OpenType, with WOFF, variable and colour fonts.
set(parts base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
  base/ftsystem autofit/autofit cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames
  raster/raster sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "src/\\0.c")
ghost_text_library(freetype FILES ${parts} INCLUDES include NOTICE docs/FTL.TXT
  PUBLIC FT_CONFIG_OPTIONS_H=<freetype_options.h>
  PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<freetype_modules.h>)
target_link_libraries(ghost_freetype PRIVATE ghost_libraries ghost_qsort)
file(CONFIGURE OUTPUT ${text_headers}/freetype_options.h CONTENT [[
#include <freetype/config/ftoption.h>
#define FT_CONFIG_OPTION_SYSTEM_ZLIB
#define FT_CONFIG_OPTION_USE_PNG
#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
#undef FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES
#undef FT_CONFIG_OPTION_INCREMENTAL
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef TT_CONFIG_OPTION_BDF
#undef TT_SUPPORT_COLRV1
]])
file(CONFIGURE OUTPUT ${text_headers}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])

# Only OpenType's shaping: FreeType gives it glyphs and their measures. One thread uses it.
set(without AAT ATEXIT BITMAP BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY CFF
  COLOR DRAW FACE_COLLECT_UNICODES FALLBACK_SHAPE GETENV HINTING LAYOUT_COLLECT_GLYPHS
  LAYOUT_FEATURE_PARAMS LAYOUT_UNUSED MATH META METRICS MMAP MT NAME OT_FONT PAINT SETLOCALE
  STYLE SUBSET_LAYOUT VERTICAL)
list(TRANSFORM without PREPEND HB_NO_)
ghost_text_library(harfbuzz FILES src/harfbuzz.cc INCLUDES src NOTICE COPYING
  PRIVATE ${without} HB_DISABLE_DEPRECATED HB_USE_INTERNAL_QSORT)

# Only the bidirectional algorithm, which needs no data file.
set(parts cmemory ubidi ubidi_props ubidiln)
list(TRANSFORM parts REPLACE ".+" "source/common/\\0.cpp")
ghost_text_library(icu FILES ${parts} INCLUDES source/common NOTICE LICENSE
  PUBLIC U_STATIC_IMPLEMENTATION PRIVATE U_COMMON_IMPLEMENTATION)

set(parts eastasianwidthdef emojidef linebreak linebreakdata linebreakdef unibreakdef)
list(TRANSFORM parts REPLACE ".+" "src/\\0.c")
ghost_text_library(unibreak FILES ${parts} INCLUDES src NOTICE LICENCE)

ghost_text_library(utf8proc FILES utf8proc.c INCLUDES . NOTICE LICENSE.md PUBLIC UTF8PROC_STATIC)
target_link_libraries(ghost_unibreak PRIVATE ghost_utf8proc)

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
