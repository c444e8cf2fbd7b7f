# The raw decoders that 7z archives use.
set(source ${source}/src/liblzma)
set(decoders ARM DELTA LZMA1 LZMA2 X86)
list(TRANSFORM decoders PREPEND HAVE_DECODER_)
library(FILES common/common.c common/filter_common.c common/filter_decoder.c delta/delta_common.c
    delta/delta_decoder.c lz/lz_decoder.c lzma/lzma_decoder.c lzma/lzma2_decoder.c simple/arm.c
    simple/simple_coder.c simple/simple_decoder.c simple/x86.c
  HEADERS api/lzma.h api/lzma INCLUDES ../common common delta lz lzma rangecoder simple
  DEFINITIONS ${decoders} HAVE_INTTYPES_H HAVE_STDBOOL_H HAVE_STDINT_H HAVE_LIMITS_H LZMA_API_STATIC
  NOTICES ../../COPYING)
