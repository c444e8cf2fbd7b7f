if(EMSCRIPTEN) # The small variants. A player compresses only recordings, which a fast method suits.
  set(definitions GREEDY LAZY LAZY2 BTLAZY2 BTOPT BTULTRA)
  list(TRANSFORM definitions REPLACE ".+" "ZSTD_EXCLUDE_\\0_BLOCK_COMPRESSOR")
  list(APPEND definitions ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
endif()
library(FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h
  DEFINITIONS ${definitions} ZSTD_DISABLE_ASM ZSTD_TRACE=0 DYNAMIC_BMI2=0 NOTICES LICENSE)
if(WIN32) # Inlined, the compressors would be a tenth of a player. Paks are to be read quickly.
  file(GLOB compressors ${source}/lib/compress/*.c)
  set_source_files_properties(${compressors} PROPERTIES COMPILE_DEFINITIONS ZSTD_NO_INLINE)
  file(GLOB decompressors ${source}/lib/decompress/*.c)
  set_source_files_properties(${decompressors} PROPERTIES COMPILE_OPTIONS -O2)
endif()
