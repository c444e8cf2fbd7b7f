cmake_minimum_required(VERSION 3.21)
project(ghost VERSION 0.1.0 DESCRIPTION "A 2D game engine for games written in Lua" LANGUAGES C CXX)

option(GHOST_TESTS "Build the tests, if cmocka is installed" ON)
option(GHOST_WERROR "Treat compiler warnings as errors" OFF)
set(GHOST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/solver.cmake)
include(cmake/generate.cmake)

# The host: every manager, and no Lua.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.c)
list(FILTER host_sources EXCLUDE REGEX "/(solver_box2d[^/]*|sanitizer\\.c)$")
ghost_embed(embedded_source)
ghost_registry(kinds_source asset_kinds AssetKind "${host_sources}" _kind)
add_library(ghost_host STATIC ${host_sources} ${embedded_source} ${kinds_source})
target_include_directories(ghost_host PUBLIC host)
target_compile_definitions(ghost_host PUBLIC GHOST_VERSION="${PROJECT_VERSION}")
target_link_libraries(ghost_host PUBLIC ghost_libraries)
ghost_add_solver(ghost_host)
if(GHOST_SANITIZE)
  target_sources(ghost_host INTERFACE ${PROJECT_SOURCE_DIR}/host/core/os/sanitizer.c)
endif()

# The bindings: all that touches Lua.
file(GLOB_RECURSE bindings_sources CONFIGURE_DEPENDS bindings/*.c)
ghost_registry(modules_source api_modules ApiModule "${bindings_sources}" _api)
add_library(ghost_bindings STATIC ${bindings_sources} ${modules_source})
target_include_directories(ghost_bindings PUBLIC bindings)
target_link_libraries(ghost_bindings PUBLIC ghost_host ghost_lua)

# The commands.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
ghost_registry(commands_source cli_commands Command "${cli_sources}" _command)
add_library(ghost_cli STATIC ${cli_sources} ${commands_source})
target_include_directories(ghost_cli PUBLIC .)
target_link_libraries(ghost_cli PUBLIC ghost_bindings)

include(cmake/export.cmake)

add_executable(ghost cli/main.c)
target_link_libraries(ghost PRIVATE ghost_cli)
# C modules that a game loads under --trust find Lua in the executable.
target_link_options(ghost PRIVATE "LINKER:--export-dynamic-symbol=lua*")

include(cmake/install.cmake)

if(GHOST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
