# What `ghost export` puts in front of a game for Linux. It is built into `ghost`.

function(ghost_plain_target target)
  target_compile_options(${target} PRIVATE -fno-sanitize=all -ffunction-sections)
  target_link_options(${target} PRIVATE -fno-sanitize=all -s LINKER:--gc-sections)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()

find_library(GHOST_ZSTD_LIBRARY NAMES libzstd.a zstd HINTS ${HOST_LIBRARIES_LIBRARY_DIRS} REQUIRED)
add_executable(ghost_launcher cli/launcher/main.c host/pak/bundle.c
  host/core/arena.c host/core/array.c host/core/buffer.c host/core/checksum.c host/core/error.c
  host/core/plain.c host/core/pool.c host/core/region.c host/core/sort.c host/core/text.c
  host/platform/file.c
  host/platform/posix/file.c host/platform/posix/open_file.c host/platform/posix/program.c)
target_include_directories(ghost_launcher PRIVATE host)
target_include_directories(ghost_launcher SYSTEM PRIVATE ${HOST_LIBRARIES_INCLUDE_DIRS})
target_compile_definitions(ghost_launcher PRIVATE XXH_INLINE_ALL)
target_link_libraries(ghost_launcher PRIVATE ${GHOST_ZSTD_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
ghost_plain_target(ghost_launcher)

set(launcher_file ${PROJECT_BINARY_DIR}/generated/launcher)
add_custom_command(OUTPUT ${launcher_file}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:ghost_launcher> ${launcher_file}
  DEPENDS ghost_launcher)
ghost_embed_files(runtime_source export_runtime_files
  "launcher;notices" "${launcher_file};${GHOST_NOTICES}")
target_sources(ghost_cli PRIVATE ${runtime_source})
