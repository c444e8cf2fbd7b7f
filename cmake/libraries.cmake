# The system's libraries. packages.txt names the Debian packages that hold them.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HOST_LIBRARIES REQUIRED IMPORTED_TARGET
  sdl2 physfs libpng libjpeg jansson expat
  zlib libdeflate libzstd libsodium libxxhash liblzma)

add_library(ghost_libraries INTERFACE)
target_link_libraries(ghost_libraries INTERFACE PkgConfig::HOST_LIBRARIES Threads::Threads m)
