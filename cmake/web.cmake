# The player for the web: its script and its two modules, with its stamp and notices, in GHOST_WEB_FOLDER.
set(GHOST_WEB_FOLDER ${PROJECT_BINARY_DIR}/web CACHE PATH "Where the player is put")

# Emscripten's file system is POSIX's.
target_sources(ghost_host PRIVATE host/platform/posix/file.c host/platform/posix/open_file.c)

get_target_property(decoders ghost_sound INTERFACE_LINK_LIBRARIES)
list(APPEND decoders ghost_pictures)
foreach(decoder IN LISTS decoders)
  target_compile_options(${decoder} PRIVATE -Os)
endforeach()

set(page ${PROJECT_SOURCE_DIR}/host/platform/web)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.js)
set_property(TARGET ghost-player APPEND PROPERTY LINK_DEPENDS ${scripts}
  ${PROJECT_BINARY_DIR}/stamp.txt ${PROJECT_BINARY_DIR}/notices.txt
  ${PROJECT_SOURCE_DIR}/cmake/web_split.cmake ${PROJECT_SOURCE_DIR}/cmake/web_tables.js)
list(REMOVE_ITEM scripts ${page}/imports.js ${page}/player.js)
list(PREPEND scripts ${page}/player.js)
list(TRANSFORM scripts PREPEND --pre-js=)

file(STRINGS ${page}/sdl.c wrapped REGEX "^[a-zA-Z].*__wrap_")
list(TRANSFORM wrapped REPLACE ".*__wrap_([A-Za-z_]+).*" "LINKER:--wrap=\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/sdl.c)

# Nothing is inlined across files, so a late function never ends up inside an early one, where it
# would read tables that have not come.
target_link_options(ghost-player PRIVATE -Os --profiling-funcs LINKER:--no-demangle,-Map=player.map
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0,--always-inline-max-function-size=0
  -Wno-version-check ${scripts} ${wrapped}
  --js-library=${page}/imports.js
  -sMODULARIZE -sEXPORT_NAME=ghostPlayer -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=callMain
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
set_target_properties(ghost-player PROPERTIES OUTPUT_NAME player)

include(cmake/notices.cmake)
set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
ghost_write_notices(${PROJECT_BINARY_DIR}/notices.txt)
ghost_write_stamp(${PROJECT_BINARY_DIR}/stamp.txt)

get_target_property(libraries ghost_libraries INTERFACE_LINK_LIBRARIES)
get_target_property(text ghost_text INTERFACE_LINK_LIBRARIES)
list(APPEND libraries ${decoders} ${text} ghost_bindings ghost_host ghost_lua ghost_sort)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
find_program(GHOST_NODE node HINTS ${EMSCRIPTEN_ROOT_PATH}/../../bin REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(TARGET ghost-player POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DNODE=${GHOST_NODE}
    "-DLIBRARIES=${libraries}" -DFOLDER=${GHOST_WEB_FOLDER}
    -P ${PROJECT_SOURCE_DIR}/cmake/web_split.cmake)
