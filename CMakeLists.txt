cmake_minimum_required(VERSION 3.21)
project(ghost VERSION 0.2.0 DESCRIPTION "A 2D game engine for games written in Lua" LANGUAGES C CXX)

option(GHOST_TESTS "Build the tests, if cmocka is installed" ON)
option(GHOST_WERROR "Treat compiler warnings as errors" OFF)
set(GHOST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/sources.cmake)
if(CMAKE_CROSSCOMPILING)
  include(cmake/cross.cmake)
else()
  include(cmake/libraries.cmake)
endif()
include(cmake/fonts.cmake)
include(cmake/maths.cmake)
include(cmake/sort.cmake)
include(cmake/lua.cmake)
include(cmake/sound.cmake)
include(cmake/pictures.cmake)
include(cmake/text.cmake)
include(cmake/solver.cmake)
include(cmake/generate.cmake)

# The host: every manager, and no Lua.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.c)
list(FILTER host_sources EXCLUDE REGEX "/(solver_box2d[^/]*|sanitizer\\.c|core/sort\\.c)$|/host/(devtools|relay)/")
if(EMSCRIPTEN)
  set(platform web)
elseif(WIN32)
  set(platform windows)
else()
  set(platform posix)
endif()
set(unwanted platform/posix/ platform/windows/)
list(REMOVE_ITEM unwanted platform/${platform}/)
if(EMSCRIPTEN)
  list(APPEND unwanted platform/desktop/ game/loop.c net/enet.c text/fonts/vector_file.c) # web/ has its own.
else()
  list(APPEND unwanted "[a-z/]*/web/")
endif()
if(CMAKE_CROSSCOMPILING AND NOT PhysFS_FOUND)
  list(APPEND unwanted pak/vfs_physfs)
else()
  list(APPEND unwanted pak/vfs_direct)
endif()
list(JOIN unwanted | unwanted)
list(FILTER host_sources EXCLUDE REGEX "/host/(${unwanted})")
ghost_embed(embedded_source)
ghost_registry(kinds_source asset_kinds AssetKind "${host_sources}" _kind)
add_library(ghost_host STATIC ${host_sources} ${embedded_source} ${kinds_source})
target_include_directories(ghost_host PUBLIC host)
target_compile_definitions(ghost_host PUBLIC GHOST_VERSION="${PROJECT_VERSION}")
target_link_libraries(ghost_host PUBLIC ghost_sound ghost_pictures ghost_text ghost_libraries ghost_maths
  ghost_sort)
ghost_add_solver(ghost_host)
if(GHOST_SANITIZE)
  target_sources(ghost_host INTERFACE
    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/host/platform/posix/sanitizer.c>")
endif()

# The bindings: all that touches Lua.
file(GLOB_RECURSE bindings_sources CONFIGURE_DEPENDS bindings/*.c)
list(FILTER bindings_sources EXCLUDE REGEX "/bindings/tools/")
ghost_registry(modules_source api_modules ApiModule "${bindings_sources}" _api)
add_library(ghost_bindings STATIC ${bindings_sources} ${modules_source})
target_include_directories(ghost_bindings PUBLIC bindings)
target_link_libraries(ghost_bindings PUBLIC ghost_host ghost_lua)

# The command line, as far as the player needs it too.
add_library(ghost_options STATIC cli/command.c cli/outputs.c cli/run_options.c)
target_include_directories(ghost_options PUBLIC .)
target_link_libraries(ghost_options PUBLIC ghost_bindings)

# What an exported game runs. It is linked without the tools and the commands.
add_executable(ghost-player cli/player.c)
target_link_libraries(ghost-player PRIVATE ghost_options)

if(EMSCRIPTEN) # The web has only the player.
  include(cmake/web.cmake)
  return()
endif()

# The developer's tools.
file(GLOB_RECURSE tools_sources CONFIGURE_DEPENDS host/devtools/*.c host/relay/*.c bindings/tools/*.c)
add_library(ghost_tools STATIC ${tools_sources})
include(cmake/net.cmake)
include(cmake/gif.cmake)
target_link_libraries(ghost_tools PUBLIC ghost_bindings PRIVATE ghost_websocket ghost_gif)

# The commands.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/(main|player|command|outputs|run_options)\\.c$")
ghost_registry(commands_source cli_commands Command "${cli_sources}" _command)
add_library(ghost_cli STATIC ${cli_sources} ${commands_source})
target_link_libraries(ghost_cli PUBLIC ghost_options ghost_tools)

include(cmake/export.cmake)

add_executable(ghost cli/main.c)
target_link_libraries(ghost PRIVATE ghost_cli)
add_dependencies(ghost ghost-player)

if(WIN32)
  include(cmake/windows.cmake)
else()
  # C modules that a game loads under --trust find Lua in the executable.
  target_link_options(ghost PRIVATE "LINKER:--export-dynamic-symbol=lua*")
  include(cmake/install.cmake)
endif()

if(GHOST_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(tests/unit/audio/encoders.cmake)
endif()
