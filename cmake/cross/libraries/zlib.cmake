library(FAST FILES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
  HEADERS zlib.h zconf.h DEFINITIONS DYNAMIC_CRC_TABLE NOTICES LICENSE)
