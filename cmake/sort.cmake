# Ghost's sort. A library that is built from source links `ghost_qsort` to call it in place of qsort.
# tests/e2e/same_bits_test.lua fails when one still calls the system's.
add_library(ghost_sort STATIC host/core/sort.c)
target_include_directories(ghost_sort PRIVATE host)

add_library(ghost_qsort INTERFACE)
target_compile_definitions(ghost_qsort INTERFACE qsort=sort_stable)
target_link_libraries(ghost_qsort INTERFACE ghost_sort)
