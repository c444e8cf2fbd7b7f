# Source files that the build writes.

# Lists, in the NULL-terminated array `name`, the constant of `type` that each source file called
# *<suffix>.c defines under its own name. So adding a file is all that registering one takes.
function(ghost_registry out name type sources suffix)
  list(FILTER sources INCLUDE REGEX "${suffix}\\.c$")
  set(declarations "")
  set(entries "")
  foreach(source IN LISTS sources)
    get_filename_component(symbol ${source} NAME_WE)
    string(APPEND declarations "extern const struct ${type} ${symbol};\n")
    string(APPEND entries "    &${symbol},\n")
  endforeach()
  set(${out} ${PROJECT_BINARY_DIR}/generated/${name}.c PARENT_SCOPE)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.c CONTENT
    "struct ${type};\n${declarations}const struct ${type} *const ${name}[] = {\n${entries}    0,\n};\n")
endfunction()

# Builds the files at `paths` into the EmbeddedFile array `array`, under `names`.
function(ghost_embed_files out array names paths)
  set(data "")
  set(entries "")
  if(EMSCRIPTEN) # WebAssembly wants the size of every symbol.
    set(enter [[.section .rodata.embedded,\"\",@]])
    set(leave [[.size " #symbol ", " #symbol "_end-" #symbol "\n.size " #symbol "_end, 1\n.text]])
  elseif(WIN32)
    set(enter [[.section .rdata,\"dr\"]])
    set(leave .text)
  else()
    set(enter ".pushsection .rodata")
    set(leave .popsection)
  endif()
  foreach(name path IN ZIP_LISTS names paths)
    string(MAKE_C_IDENTIFIER "file_${name}" symbol)
    string(APPEND data "EMBED(${symbol}, \"${path}\")\n")
    string(APPEND entries "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/generated/${array}.c)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_files.c.in ${source} @ONLY)
  # ccache does not see what .incbin reads, so the source includes the files' checksums as a comment.
  set(sums ${PROJECT_BINARY_DIR}/generated/${array}_sums.h)
  add_custom_command(OUTPUT ${sums} DEPENDS ${paths} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E echo "/*" > ${sums}
    COMMAND ${CMAKE_COMMAND} -E sha1sum ${paths} >> ${sums}
    COMMAND ${CMAKE_COMMAND} -E echo "*/" >> ${sums})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${sums}" COMPILE_OPTIONS -fno-lto)
  set(${out} ${source} PARENT_SCOPE)
endfunction()

# Defines `embedded_files` of host/core/embedded.h.
function(ghost_embed out)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} assets/* scripts/*)
  list(FILTER names EXCLUDE REGEX "^scripts/definitions/") # Generated from the executable.
  list(APPEND names fonts/mono.ttf fonts/sans.ttf)
  list(SORT names)
  set(paths "")
  foreach(name IN LISTS names)
    set(path ${PROJECT_SOURCE_DIR}/${name})
    if(name STREQUAL "fonts/sans.ttf")
      set(path ${GHOST_SANS_FONT})
    elseif(name STREQUAL "fonts/mono.ttf")
      set(path ${GHOST_MONO_FONT})
    endif()
    list(APPEND paths ${path})
  endforeach()
  ghost_embed_files(source embedded_files "${names}" "${paths}")
  set(${out} ${source} PARENT_SCOPE)
endfunction()
