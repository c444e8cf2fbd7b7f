library(FAST FILES xxhash.c HEADERS xxhash.h NOTICES LICENSE)
