# What is tested only for Windows. The programs run under Wine; the Lua files run on Linux.
target_sources(ghost_test_support PRIVATE posix/posix.c posix/sndfile.c)
target_include_directories(ghost_test_support PUBLIC posix)
target_compile_options(ghost_test_support PUBLIC
  "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/posix/posix.h\"")

add_executable(windows_files files_test.c)
target_link_libraries(windows_files PRIVATE ghost_test_support)
ghost_test(windows/files windows_files)

add_executable(probe probe.c)
target_link_libraries(probe PRIVATE version)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests *_test.lua)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "_test\\.lua$" "" name ${script})
  ghost_test(${name} ${GHOST_LUA_PROGRAM} tests/${script})
  set_property(TEST ${name} PROPERTY ENVIRONMENT GHOST=${PROJECT_BINARY_DIR}/../ghost
    GHOST_WINDOWS=$<TARGET_FILE:ghost> GHOST_PROBE=$<TARGET_FILE:probe>
    "LUA_PATH=tests/e2e/support/?.lua\;tests/windows/?.lua")
endforeach()

# All share one display, and so one keyboard.
set_tests_properties(windows/export windows/window PROPERTIES RUN_SERIAL ON)
