# The sound decoders and SDL2_mixer, from source, so that every target gives the same samples.
# `ghost_sound` links them all.
foreach(name ogg vorbis opus opusfile flac miniaudio xmp sdl2_mixer)
  ghost_source(${name})
endforeach()

add_library(ghost_sound INTERFACE)
set(sound_headers ${PROJECT_BINARY_DIR}/generated/sound)
set(sound_includes ${sound_headers} ${ogg_SOURCE}/include ${vorbis_SOURCE}/include
  ${opus_SOURCE}/include ${opusfile_SOURCE}/include ${flac_SOURCE}/include ${miniaudio_SOURCE}
  ${xmp_SOURCE}/include ${sdl2_mixer_SOURCE}/include)
set(sound_definitions FLAC__NO_DLL LIBXMP_STATIC)
target_include_directories(ghost_sound SYSTEM INTERFACE ${sound_includes})
target_compile_definitions(ghost_sound INTERFACE ${sound_definitions})

# FILES and INCLUDES are relative to the library's source. FILES may be patterns, and lack ".c".
function(ghost_sound_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FILES;INCLUDES;DEFINITIONS;NEEDS")
  list(TRANSFORM given_FILES REPLACE ".+" "${${name}_SOURCE}/\\0.c")
  list(TRANSFORM given_INCLUDES PREPEND ${${name}_SOURCE}/)
  file(GLOB files ${given_FILES})
  ghost_source_library(ghost_${name} ${files})
  target_include_directories(ghost_${name} PRIVATE ${given_INCLUDES} ${sound_includes})
  target_compile_definitions(ghost_${name} PRIVATE ${given_DEFINITIONS} ${sound_definitions})
  target_compile_options(ghost_${name} PRIVATE -ffunction-sections -fdata-sections)
  target_link_libraries(ghost_${name} PRIVATE ${given_NEEDS} ghost_libraries ghost_maths)
  target_link_libraries(ghost_sound INTERFACE ghost_${name})
endfunction()

file(CONFIGURE OUTPUT ${sound_headers}/ogg/config_types.h CONTENT [[
#include <stdint.h>
typedef int16_t ogg_int16_t;
typedef uint16_t ogg_uint16_t;
typedef int32_t ogg_int32_t;
typedef uint32_t ogg_uint32_t;
typedef int64_t ogg_int64_t;
typedef uint64_t ogg_uint64_t;
]])
ghost_sound_library(ogg FILES src/bitwise src/framing)

ghost_sound_library(vorbis NEEDS ghost_ogg ghost_qsort INCLUDES lib
  DEFINITIONS alloca=__builtin_alloca
  FILES lib/bitrate lib/block lib/codebook lib/envelope lib/floor? lib/info lib/lpc lib/lsp
  lib/mapping0 lib/mdct lib/psy lib/registry lib/res0 lib/sharedbook lib/smallft lib/synthesis
  lib/vorbisfile lib/window)
if(NOT EMSCRIPTEN) # Its loops become vector instructions, with the same results.
  target_compile_options(ghost_vorbis PRIVATE -O3)
endif()

ghost_sound_library(opus INCLUDES celt silk
  DEFINITIONS OPUS_BUILD VAR_ARRAYS HAVE_LRINTF HAVE_LRINT ENABLE_HARDENING
  FILES src/opus src/opus_decoder src/opus_multistream src/opus_multistream_decoder src/extensions
  celt/bands celt/celt celt/celt_decoder celt/celt_lpc celt/cwrs celt/ent* celt/kiss_fft
  celt/laplace celt/mathops celt/mdct celt/modes celt/pitch celt/quant_bands celt/rate celt/vq
  silk/bwexpander* silk/CNG silk/code_signs silk/dec_API silk/decode* silk/gain_quant
  silk/init_decoder silk/lin2log silk/log2lin silk/LPC_* silk/NLSF2A silk/NLSF_decode
  silk/NLSF_stabilize silk/NLSF_unpack silk/pitch_est_tables silk/PLC silk/resampler
  silk/resampler_private_* silk/resampler_rom silk/shell_coder silk/sort silk/stereo_decode_pred
  silk/stereo_MS_to_LR silk/sum_sqr_shift silk/table*)
ghost_sound_library(opusfile NEEDS ghost_opus ghost_ogg
  FILES src/info src/internal src/opusfile src/stream)

ghost_sound_library(flac NEEDS ghost_ogg ghost_qsort INCLUDES src/libFLAC/include
  DEFINITIONS PACKAGE_VERSION="${flac_VERSION}" FLAC__HAS_OGG=1 FLAC__NO_ASM NDEBUG
  ENABLE_64_BIT_WORDS=1 CPU_IS_BIG_ENDIAN=0 WORDS_BIGENDIAN=0 HAVE_BSWAP16 HAVE_BSWAP32 HAVE_FSEEKO
  HAVE_INTTYPES_H HAVE_LROUND HAVE_STDINT_H FLAC__INTEGER_ONLY_LIBRARY
  FILES src/libFLAC/bitmath src/libFLAC/bitreader src/libFLAC/cpu src/libFLAC/crc src/libFLAC/fixed
  src/libFLAC/float src/libFLAC/format src/libFLAC/lpc src/libFLAC/md5 src/libFLAC/memory
  src/libFLAC/ogg_decoder_aspect src/libFLAC/ogg_mapping src/libFLAC/stream_decoder
  src/libFLAC/metadata_object)
if(WIN32)
  target_sources(ghost_flac PRIVATE ${flac_SOURCE}/src/share/win_utf8_io/win_utf8_io.c)
endif()

ghost_sound_library(xmp FILES src/lite/lite-*)
ghost_sound_library(sdl2_mixer NEEDS ghost_xmp INCLUDES src src/codecs DEFINITIONS MUSIC_MOD_XMP
  FILES src/effect* src/mixer src/music src/utils src/codecs/load_* src/codecs/music_xmp)

set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES
  SDL2_mixer ${sdl2_mixer_SOURCE}/LICENSE.txt
  libogg ${ogg_SOURCE}/COPYING
  libvorbis ${vorbis_SOURCE}/COPYING
  libopus ${opus_SOURCE}/COPYING
  opusfile ${opusfile_SOURCE}/COPYING
  libFLAC ${flac_SOURCE}/COPYING.Xiph
  "dr_mp3, from miniaudio" ${miniaudio_SOURCE}/LICENSE
  libxmp ${xmp_SOURCE}/docs/COPYING)
