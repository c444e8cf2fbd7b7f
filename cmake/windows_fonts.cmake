# The built-in fonts are embedded compressed, for host/platform/windows/embedded.c to unpack.
foreach(font GHOST_SANS_FONT GHOST_MONO_FONT)
  set(packed ${PROJECT_BINARY_DIR}/${font}.zst)
  if(${${font}} IS_NEWER_THAN ${packed})
    file(ARCHIVE_CREATE OUTPUT ${packed} PATHS ${${font}} FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
  endif()
  set(${font} ${packed})
endforeach()
set_source_files_properties(host/core/embedded.c PROPERTIES HEADER_FILE_ONLY ON)
