# giflib's encoder, for the tools. Debian's library leaves out the quantizer.
ghost_source(giflib)
set(gif_files egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
list(TRANSFORM gif_files PREPEND ${giflib_SOURCE}/)
ghost_source_library(ghost_gif ${gif_files})
target_include_directories(ghost_gif SYSTEM PUBLIC ${giflib_SOURCE})
target_compile_definitions(ghost_gif PRIVATE qsort=sort_stable)
target_link_libraries(ghost_gif PRIVATE ghost_host)
set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES giflib ${giflib_SOURCE}/COPYING)
