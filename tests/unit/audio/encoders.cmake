# These tests' files come from libsndfile's encoders. It has its own copies of the libraries that
# Ghost decodes with, and must not see Ghost's.
if(TARGET ghost_test_support AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
  target_link_libraries(ghost_test_support PUBLIC PkgConfig::SNDFILE)
  target_link_options(ghost_test_support INTERFACE
    LINKER:--exclude-libs=libghost_ogg.a:libghost_vorbis.a:libghost_opus.a:libghost_flac.a)
endif()
