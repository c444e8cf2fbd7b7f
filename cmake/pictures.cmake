# The decoders of WebP, GIF, TGA and QOI, from source and in plain C, so that every target gives the
# same pixels.
foreach(name libwebp giflib stb qoi)
  ghost_source(${name})
endforeach()

set(picture_files ${PROJECT_BINARY_DIR}/generated/pictures)
file(CONFIGURE OUTPUT ${picture_files}/src/webp/config.h CONTENT "") # So it finds no SIMD.
file(CONFIGURE OUTPUT ${picture_files}/stb_image.c CONTENT "#include <stb_image.h>\n")
file(CONFIGURE OUTPUT ${picture_files}/qoi.c CONTENT "#include <qoi.h>\n")

set(webp_files dec/*_dec demux/anim_decode demux/demux dsp/alpha_processing dsp/cpu dsp/dec
  dsp/dec_clip_tables dsp/filters dsp/lossless dsp/rescaler dsp/upsampling dsp/yuv
  utils/bit_reader_utils utils/color_cache_utils utils/filters_utils utils/huffman_utils
  utils/palette utils/quant_levels_dec_utils utils/random_utils utils/rescaler_utils
  utils/thread_utils utils/utils)
list(TRANSFORM webp_files REPLACE ".+" "${libwebp_SOURCE}/src/\\0.c")
file(GLOB webp_files ${webp_files})
set(gif_files dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)
list(TRANSFORM gif_files PREPEND ${giflib_SOURCE}/)

ghost_source_library(ghost_pictures ${webp_files} ${gif_files} ${picture_files}/stb_image.c
  ${picture_files}/qoi.c)
target_include_directories(ghost_pictures PRIVATE ${picture_files} ${libwebp_SOURCE})
target_include_directories(ghost_pictures SYSTEM PUBLIC ${libwebp_SOURCE}/src ${giflib_SOURCE}
  ${stb_SOURCE} ${qoi_SOURCE})
target_compile_definitions(ghost_pictures PRIVATE HAVE_CONFIG_H NDEBUG
  WEBP_REDUCE_CSP WEBP_REDUCE_SIZE QOI_IMPLEMENTATION QOI_NO_STDIO STB_IMAGE_IMPLEMENTATION
  STBI_ONLY_TGA STBI_NO_STDIO STBI_NO_LINEAR STBI_NO_FAILURE_STRINGS STBI_NO_THREAD_LOCALS)
target_compile_options(ghost_pictures PRIVATE -ffunction-sections -fdata-sections)
target_link_libraries(ghost_pictures PRIVATE ghost_maths ghost_qsort)

# QOI's licence is the first comment of its header.
file(READ ${qoi_SOURCE}/qoi.h qoi_notice LIMIT 2000)
string(REGEX MATCH "Copyright.*SOFTWARE\\." qoi_notice "${qoi_notice}")
file(CONFIGURE OUTPUT ${picture_files}/qoi.txt CONTENT "${qoi_notice}\n")
set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES
  libwebp ${libwebp_SOURCE}/COPYING
  giflib ${giflib_SOURCE}/COPYING
  stb_image ${stb_SOURCE}/LICENSE
  QOI ${picture_files}/qoi.txt)
