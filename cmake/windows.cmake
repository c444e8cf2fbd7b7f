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

# An exported game is to add under 5 MB. So functions that nothing calls are left out, the player's
# constants are compressed, and code without hot loops is optimised for size.

# The linker's own script keeps every function that has an entry in the table for unwinding, which
# is all of them. Without that rule it clears the entries of those that it drops.
execute_process(COMMAND ${CMAKE_LINKER} --verbose OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*=====\n(.+)\n=====.*" "\\1" script "${script}")
string(REPLACE "KEEP(*(.pdata*))" "KEEP(*(.pdata)) *(.pdata*)" script "${script}")
file(CONFIGURE OUTPUT generated/link.ld CONTENT "${script}" @ONLY)
target_link_options(ghost_host INTERFACE
  -T ${PROJECT_BINARY_DIR}/$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,ghost-player>,player,generated/link>.ld)

# This leaves out libstdc++'s demangler, which would only name an exception that nothing caught.
target_link_options(ghost-player PRIVATE LINKER:--defsym=_ZN9__gnu_cxx27__verbose_terminate_handlerEv=abort)

set(archives ghost_bindings ghost_host ghost_lua)
foreach(group ghost_libraries ghost_sound ghost_text)
  get_target_property(members ${group} INTERFACE_LINK_LIBRARIES)
  list(APPEND archives ${members})
endforeach()
list(FILTER archives INCLUDE REGEX "^(ghost_|cross::)")
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
set(pack ${PROJECT_SOURCE_DIR}/cmake/windows_pack.cmake)
set_property(TARGET ghost-player APPEND PROPERTY LINK_DEPENDS ${pack})
add_custom_command(TARGET ghost-player PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND}
  -DSCRIPT=generated/link.ld "-DLIBRARIES=${archives}" -DOBJDUMP=${CMAKE_OBJDUMP} -P ${pack})
add_custom_command(TARGET ghost-player POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
  -DPLAYER=$<TARGET_FILE:ghost-player> -DOBJCOPY=${CMAKE_OBJCOPY} -P ${pack})

file(GLOB_RECURSE cool_sources host/*.c bindings/*.c cli/*.c)
list(FILTER cool_sources EXCLUDE REGEX
  "/(host|bindings/api)/(core|particles|render|world)/|/host/(kit|physics|text)/[^/]*$|/bindings/vm/")
set_property(SOURCE ${cool_sources} APPEND PROPERTY COMPILE_OPTIONS -Os)
get_target_property(decoders ghost_sound INTERFACE_LINK_LIBRARIES)
list(APPEND decoders ghost_pictures)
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
