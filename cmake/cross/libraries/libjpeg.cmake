# The decoder alone, in plain C, which gives the same pixels as its SIMD code.
library(FILES jaricom.c jcomapi.c jd*.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant?.c
    jsimd_none.c jutils.c
  EXCEPT "/jd(atadst|atadst-tj|atasrc-tj|col565|colext|mrg565|mrgext|trans)\\.c$"
  HEADERS jerror.h jmorecfg.h jpeglib.h NOTICES LICENSE.md README.ijg)
set(JPEG_LIB_VERSION 62)
set(LIBJPEG_TURBO_VERSION_NUMBER 0)
set(BITS_IN_JSAMPLE 8)
set(D_ARITH_CODING_SUPPORTED 1)
set(MEM_SRCDST_SUPPORTED 1)
set(INLINE inline)
set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
configure_file(${source}/jconfig.h.in ${headers}/jconfig.h)
configure_file(${source}/jconfigint.h.in ${private}/jconfigint.h)
configure_file(${source}/jversion.h.in ${private}/jversion.h)
