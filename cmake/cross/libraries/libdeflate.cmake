library(FAST FILES lib/*.c lib/x86/*.c HEADERS libdeflate.h NOTICES COPYING)
