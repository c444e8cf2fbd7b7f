# The built-in fonts as the web's player holds them: with gaps, which host/text/fonts/web fills.
set(latin_glyphs 32768) # The bytes of the sans font's first outlines, up to Latin Extended-A.

# Sets <tag>_start and <tag>_end to where a table lies in the sans font.
function(ghost_font_table tag)
  file(READ ${GHOST_SANS_FONT} directory LIMIT 512 HEX)
  string(HEX ${tag} hex)
  string(REGEX MATCH "${hex}........(........)(........)" unused ${directory})
  math(EXPR start 0x${CMAKE_MATCH_1})
  math(EXPR end "${start} + 0x${CMAKE_MATCH_2}")
  set(${tag}_start ${start} PARENT_SCOPE)
  set(${tag}_end ${end} PARENT_SCOPE)
endfunction()

set(font_gaps "")
function(ghost_cut_font name variable)
  set(copy ${PROJECT_BINARY_DIR}/generated/${name}.ttf)
  file(COPY_FILE ${${variable}} ${copy}.new)
  while(ARGN)
    list(POP_FRONT ARGN start end)
    math(EXPR start ${start})
    math(EXPR size "${end} - ${start}")
    execute_process(COMMAND dd if=/dev/zero of=${copy}.new bs=${size} count=1 seek=${start}
      oflag=seek_bytes conv=notrunc status=none COMMAND_ERROR_IS_FATAL ANY)
    string(APPEND font_gaps "{\"fonts/${name}.ttf\",${start},${end}},")
  endwhile()
  file(COPY_FILE ${copy}.new ${copy} ONLY_IF_DIFFERENT)
  set(${variable} ${copy} PARENT_SCOPE)
  set(font_gaps ${font_gaps} PARENT_SCOPE)
endfunction()

# FreeType reads no more than the head of `post`, and plain text needs `kern` and not `GPOS`.
foreach(tag glyf post GPOS)
  ghost_font_table(${tag})
endforeach()
file(SIZE ${GHOST_MONO_FONT} mono_size)
ghost_cut_font(sans GHOST_SANS_FONT ${glyf_start}+${latin_glyphs} ${glyf_end}
  ${post_start}+32 ${post_end} ${GPOS_start} ${GPOS_end})
ghost_cut_font(mono GHOST_MONO_FONT 0 ${mono_size})
set_source_files_properties(host/text/fonts/web/vector_file.c PROPERTIES
  COMPILE_DEFINITIONS GHOST_FONT_GAPS=${font_gaps})
