# giflib's encoder, for the tools. ghost_pictures has the rest of that library.
set(gif_files egif_lib.c gif_hash.c quantize.c)
list(TRANSFORM gif_files PREPEND ${giflib_SOURCE}/)
ghost_source_library(ghost_gif ${gif_files})
target_include_directories(ghost_gif SYSTEM PUBLIC ${giflib_SOURCE})
target_link_libraries(ghost_gif PRIVATE ghost_pictures ghost_qsort)
