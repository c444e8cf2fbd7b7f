# ghost.exe and the player for Windows. Each is one file, and imports only Windows' own DLLs.
set(libc ${PROJECT_SOURCE_DIR}/host/platform/windows/libc)
target_include_directories(ghost_host PUBLIC ${libc})
target_compile_definitions(ghost_host PUBLIC _WIN32_WINNT=0x0A00 SDL_DISABLE_IMMINTRIN_H)
# The compiler checks formats against msvcrt's printf, but mingw-w64's own is what is linked.
target_compile_options(ghost_host PUBLIC
  -Wno-format "$<$<COMPILE_LANGUAGE:C>:SHELL:-include \"${libc}/missing.h\">")
target_link_libraries(ghost_host PUBLIC bcrypt ws2_32)
# The stack is as large as on Linux. -municode starts the program at wmain.
target_link_options(ghost_host INTERFACE -static -s -municode
  LINKER:--gc-sections,--no-insert-timestamp,--stack=8388608,--undefined=fopen)
# Windows' linker does not resolve weak definitions. This build of Box2D has none to yield to.
set_property(SOURCE host/physics/solver_box2d2.cpp APPEND PROPERTY COMPILE_DEFINITIONS weak=)

# An exported game is to add under 5 MB, so code without hot loops is optimised for size.
file(GLOB_RECURSE cool_sources host/assets/*.c host/map/formats/*.c host/pak/*.c host/parse/*.c
  host/save/*.c host/input/*.c host/ui/*.c host/sim/*.c host/game/*.c host/replay/*.c host/log/*.c
  host/platform/*.c host/window/*.c host/text/fonts/*.c bindings/api/app/*.c bindings/api/assets/*.c
  bindings/api/audio/*.c bindings/api/input/*.c bindings/api/pak/*.c bindings/api/save/*.c
  bindings/api/test/*.c bindings/api/ui/*.c bindings/script/*.c
  bindings/reload/*.c bindings/syntax/*.c bindings/tools/*.c cli/*.c)
set_property(SOURCE ${cool_sources} APPEND PROPERTY COMPILE_OPTIONS -Os)
get_target_property(decoders ghost_sound INTERFACE_LINK_LIBRARIES)
set_property(TARGET ${decoders} APPEND PROPERTY COMPILE_OPTIONS -Os)

target_sources(ghost-player PRIVATE cli/launcher/windows.c)
set_target_properties(ghost-player PROPERTIES WIN32_EXECUTABLE ON)

configure_file(${GHOST_NOTICES} notices.txt COPYONLY)

# What the zip holds.
install(TARGETS ghost DESTINATION .)
install(FILES LICENSE README.md ${PROJECT_BINARY_DIR}/notices.txt DESTINATION .)
install(TARGETS ghost-player DESTINATION windows)
install(FILES ${PROJECT_BINARY_DIR}/stamp.txt ${PROJECT_BINARY_DIR}/notices.txt DESTINATION windows)
install(DIRECTORY ${PROJECT_BINARY_DIR}/../web DESTINATION . OPTIONAL)
install(DIRECTORY games docs DESTINATION .
  PATTERN ".*" EXCLUDE PATTERN "*.actual.png" EXCLUDE PATTERN "*.diff.png" EXCLUDE)
set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_SYSTEM_NAME windows)
include(CPack)
