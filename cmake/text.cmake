# The libraries that know Unicode, from source, so that every target measures text alike.
# `ghost_text` links them all.
add_library(ghost_text INTERFACE)

ghost_source(utf8proc)
ghost_source_library(ghost_utf8proc ${utf8proc_SOURCE}/utf8proc.c)
target_include_directories(ghost_utf8proc SYSTEM PUBLIC ${utf8proc_SOURCE})
target_compile_definitions(ghost_utf8proc PUBLIC UTF8PROC_STATIC)
target_link_libraries(ghost_text INTERFACE ghost_utf8proc)

set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES utf8proc ${utf8proc_SOURCE}/LICENSE.md)
