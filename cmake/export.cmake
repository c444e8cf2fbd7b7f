# The targets of `ghost export`, and the notices of what is linked into the host.

include(cmake/notices.cmake)
set(GHOST_NOTICES ${PROJECT_BINARY_DIR}/generated/notices.txt)
ghost_write_notices(${GHOST_NOTICES})

ghost_embed_files(page_source export_page_files "page.html;page.js"
  "${PROJECT_SOURCE_DIR}/web/page.html;${PROJECT_SOURCE_DIR}/web/page.js")
file(GLOB export_sources CONFIGURE_DEPENDS cli/export/*.c)
if(WIN32) # A game for Linux takes the libraries of the system that exports it.
  list(FILTER export_sources EXCLUDE REGEX "/linux_[^/]*$")
else()
  include(cmake/launcher.cmake)
endif()
ghost_registry(targets_source export_targets ExportTarget "${export_sources}" _target)
target_sources(ghost_cli PRIVATE ${page_source} ${export_sources} ${targets_source})

ghost_write_stamp(${PROJECT_BINARY_DIR}/stamp.txt)

# Where the installed player lies, as seen from the installed `ghost`.
file(RELATIVE_PATH player_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/ghost)
if(WIN32)
  set(player_folder ..) # As built. In the zip, the players' folders lie beside ghost.exe.
endif()
set_source_files_properties(cli/export/export.c PROPERTIES
  COMPILE_DEFINITIONS GHOST_PLAYER_FOLDER="${player_folder}")
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set_source_files_properties(cli/export_command.c PROPERTIES COMPILE_DEFINITIONS GHOST_SYSTEM="${system}")
