# `cmake --install build`, and `cpack --config build/CPackConfig.cmake` for a Debian package.
set(data_folder ${CMAKE_INSTALL_DATADIR}/ghost)

install(TARGETS ghost)
install(TARGETS ghost-player DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/ghost)
install(FILES ${PROJECT_BINARY_DIR}/stamp.txt DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/ghost)
install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/ghost OPTIONAL)
foreach(file ghost-player.exe notices.txt stamp.txt)
  install(FILES ${PROJECT_BINARY_DIR}/windows/${file} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/ghost/windows OPTIONAL)
endforeach()
install(DIRECTORY games DESTINATION ${data_folder}
  PATTERN ".*" EXCLUDE PATTERN "*.actual.png" EXCLUDE PATTERN "*.diff.png" EXCLUDE)
install(FILES host/platform/ghost_plugin.h TYPE INCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN reference.md EXCLUDE)
install(FILES ${GHOST_NOTICES} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# These are printed by the executable being installed, so they cannot fall behind it.
install(CODE "set(ghost \"$<TARGET_FILE:ghost>\")")
install(CODE [[
  function(ghost_install_output path)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    set(file "$ENV{DESTDIR}${path}")
    cmake_path(GET file PARENT_PATH folder)
    message(STATUS "Installing: ${file}")
    file(MAKE_DIRECTORY "${folder}")
    execute_process(COMMAND "${ghost}" ${ARGN} OUTPUT_FILE "${file}" COMMAND_ERROR_IS_FATAL ANY)
    file(CHMOD "${file}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} "${path}" PARENT_SCOPE)
  endfunction()

  # Debian's zsh looks in site-functions only below /usr/local.
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
]])
install(CODE "
  ghost_install_output(\"${CMAKE_INSTALL_MANDIR}/man1/ghost.1\" man)
  ghost_install_output(\"${CMAKE_INSTALL_DATADIR}/bash-completion/completions/ghost\" completion bash)
  ghost_install_output(\"${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}/_ghost\" completion zsh)
  ghost_install_output(\"${CMAKE_INSTALL_DOCDIR}/reference.md\" api reference)
  ghost_install_output(\"${data_folder}/definitions/ghost.lua\" api definitions)
")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Ghost contributors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION "Ghost runs, reloads, replays, tests and exports 2D games.
The package holds the ghost command, its manual and sample games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libgles2")
include(CPack)
