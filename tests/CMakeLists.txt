# Every test is found by its file name; docs/contributing.md says how to write each kind.
if(WIN32)
  ghost_cross_library(cmocka)
  add_library(PkgConfig::CMOCKA ALIAS cross::cmocka)
  set(CMOCKA_FOUND ON)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
  set_target_properties(ghost PROPERTIES CROSSCOMPILING_EMULATOR wine)
else()
  pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
endif()
find_program(GHOST_LUA_PROGRAM NAMES lua5.4 lua54 lua)
if(NOT CMOCKA_FOUND OR NOT GHOST_LUA_PROGRAM)
  message(WARNING "The tests need cmocka and the lua5.4 program, and are left out.")
  return()
endif()

function(ghost_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
    "GHOST=$<TARGET_FILE:ghost>;GHOST_SANITIZE=${GHOST_SANITIZE};LUA_PATH=tests/e2e/support/?.lua")
endfunction()

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS unit/*.c)
list(FILTER support_sources EXCLUDE REGEX "_test\\.c$")
add_library(ghost_test_support STATIC ${support_sources})
target_include_directories(ghost_test_support PUBLIC unit)
target_link_libraries(ghost_test_support PUBLIC ghost_cli PkgConfig::CMOCKA)
# For unit/support/allocations.c.
target_link_options(ghost_test_support INTERFACE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=region_alloc,--wrap=region_resize
  LINKER:--wrap=ov_open_callbacks,--wrap=ov_read_float,--wrap=ov_pcm_seek
  LINKER:--wrap=solver_memory_alloc,--undefined=allocations_made)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*_test.c)
if(CMAKE_CROSSCOMPILING AND NOT PhysFS_FOUND)
  list(REMOVE_ITEM unit_tests unit/pak/archivers_test.c)
endif()
if(WIN32)
  list(REMOVE_ITEM unit_tests unit/audio/decoders_test.c) # It compares with libsndfile.
  # These count Ghost's own allocations, which cannot be told from those of a static SDL.
  list(REMOVE_ITEM unit_tests unit/game/no_memory_test.c unit/game/steady_frame_test.c)
endif()
foreach(source IN LISTS unit_tests)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(MAKE_C_IDENTIFIER ${name} target)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE ghost_test_support)
  ghost_test(${name} ${target})
  # The C library counts the freed blocks in this cache as taken, which would blur tests of leaks.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endforeach()

file(GLOB lua_suites CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  lua/*/main.lua ${PROJECT_SOURCE_DIR}/games/*/main.lua)
foreach(main IN LISTS lua_suites)
  get_filename_component(folder ${main} DIRECTORY)
  string(REGEX REPLACE "^tests/" "" name ${folder})
  ghost_test(${name} ghost test ${folder})
endforeach()

add_executable(same_bits same_bits/maths.c)
target_link_libraries(same_bits PRIVATE ghost_maths)
ghost_test(same_bits same_bits)

if(WIN32)
  add_subdirectory(windows)
  return()
endif()

file(GLOB e2e_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} e2e/*_test.lua)
foreach(script IN LISTS e2e_tests)
  string(REGEX REPLACE "_test\\.lua$" "" name ${script})
  ghost_test(${name} ${GHOST_LUA_PROGRAM} tests/${script})
endforeach()

add_executable(bench_rewind EXCLUDE_FROM_ALL bench/rewind.c)
target_link_libraries(bench_rewind PRIVATE ghost_cli)

add_executable(bench_net EXCLUDE_FROM_ALL bench/net.c unit/net/gathering.c)
target_include_directories(bench_net PRIVATE unit)
target_link_libraries(bench_net PRIVATE ghost_cli)

add_subdirectory(fuzz)

# The longest start first, so that the others run beside them.
set_tests_properties(e2e/replay_games e2e/install e2e/abuse PROPERTIES COST 100)
