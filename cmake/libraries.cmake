# The system's libraries. packages.txt names the Debian packages that hold them.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HOST_LIBRARIES REQUIRED IMPORTED_TARGET
  sdl2 physfs sndfile freetype2 libpng libjpeg jansson expat
  zlib libdeflate libzstd libsodium libxxhash liblzma)

add_library(ghost_libraries INTERFACE)
target_link_libraries(ghost_libraries INTERFACE PkgConfig::HOST_LIBRARIES Threads::Threads m)

# SDL2_mixer is loaded at run time, so only its header is used here.
pkg_check_modules(MIXER REQUIRED SDL2_mixer>=2.6)
target_include_directories(ghost_libraries SYSTEM INTERFACE ${MIXER_INCLUDE_DIRS})
set_source_files_properties(host/audio/sdl_mixer.c PROPERTIES
  COMPILE_DEFINITIONS GHOST_MIXER_LIBRARY="libSDL2_mixer-2.0.so.0")
