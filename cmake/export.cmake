# What `ghost export` puts in front of a game, and the notices of what is linked into the host.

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

# Appends to `notices` the first of the files that exists, or else the MIT licence of `holder`.
function(ghost_add_notice title holder)
  foreach(path IN LISTS ARGN)
    if(EXISTS ${path} AND NOT text)
      file(READ ${path} text)
    endif()
  endforeach()
  if(NOT text AND holder)
    file(READ ${PROJECT_SOURCE_DIR}/LICENSE text)
    string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "Copyright (c) ${holder}" text "${text}")
  elseif(NOT text)
    message(WARNING "No licence of ${title} was found, so exported games will lack it.")
  endif()
  set(notices "${notices}==== ${title} ====\n\n${text}\n" PARENT_SCOPE)
endfunction()

function(ghost_write_notices path)
  set(notices "")
  ghost_add_notice(Ghost "" ${PROJECT_SOURCE_DIR}/LICENSE)
  ghost_add_notice(Lua "" ${GHOST_LUA_LICENCE})
  ghost_add_notice(musl "" ${musl_SOURCE}/COPYRIGHT)
  ghost_add_notice(Box2D "Erin Catto")
  get_property(built GLOBAL PROPERTY GHOST_CROSS_NOTICES)
  while(built)
    list(POP_FRONT built title licence)
    ghost_add_notice(${title} "" ${licence})
  endwhile()
  ghost_add_notice("DejaVu fonts" "" /usr/share/doc/fonts-dejavu-core/copyright
    /usr/share/licenses/dejavu-sans-fonts/LICENSE /usr/share/licenses/ttf-dejavu/LICENSE)
  file(WRITE ${path}.new "${notices}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
endfunction()

set(GHOST_NOTICES ${PROJECT_BINARY_DIR}/generated/notices.txt)
ghost_write_notices(${GHOST_NOTICES})

set(launcher_file ${PROJECT_BINARY_DIR}/generated/launcher)
add_custom_command(OUTPUT ${launcher_file}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:ghost_launcher> ${launcher_file}
  DEPENDS ghost_launcher)
ghost_embed_files(runtime_source export_runtime_files
  "launcher;notices" "${launcher_file};${GHOST_NOTICES}")
ghost_embed_files(page_source export_page_files "page.html;page.js"
  "${PROJECT_SOURCE_DIR}/web/page.html;${PROJECT_SOURCE_DIR}/web/page.js")
file(GLOB export_sources CONFIGURE_DEPENDS cli/export/*.c)
ghost_registry(targets_source export_targets ExportTarget "${export_sources}" _target)
target_sources(ghost_cli PRIVATE ${runtime_source} ${page_source} ${export_sources} ${targets_source})

# What `ghost export` holds a player to.
file(CONFIGURE OUTPUT stamp.txt CONTENT "${PROJECT_VERSION}\nBox2D ${box2d_VERSION}\n")

# Where the installed player lies, as seen from the installed `ghost`.
file(RELATIVE_PATH player_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/ghost)
set_source_files_properties(cli/export/export.c PROPERTIES
  COMPILE_DEFINITIONS GHOST_PLAYER_FOLDER="${player_folder}")
