# A script: keeps the player's constants compressed in its file, for cli/launcher/windows.c to unpack
# in memory. They are the fonts, the Lua modules, messages and the libraries' tables. Constants that
# hold addresses stay as they are, as Windows corrects those when it loads the program.
#
# Before linking, it is given the linker's SCRIPT, the LIBRARIES and OBJDUMP, and writes player.ld.
# After, it is given the PLAYER and OBJCOPY.
cmake_minimum_required(VERSION 3.21)

if(PLAYER)
  macro(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
  endmacro()
  run(${OBJCOPY} -O binary -j .packed ${PLAYER} constants)
  run(zstd -19 -qf --rm constants -o constants.zst)
  # The section keeps its size in memory.
  run(${OBJCOPY} -p --update-section .packed=constants.zst ${PLAYER})
  return()
endif()

list(FILTER LIBRARIES EXCLUDE REGEX "libzstd") # It does the unpacking.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${OBJDUMP} -hr ${LIBRARIES} COMMAND awk [[
  /^In archive / { sub(/.*\//, ""); library = $0 }
  / file format / { sub(/:$/, "", $1); member = "*" library $1 }
  $2 ~ /^\.rdata/ && $3 !~ /^000000[01]/ { found[++count] = member "(" $2 ")" } # 32 bytes or more.
  /^RELOCATION RECORDS/ { gsub(/[][]|:$/, "", $4); section = member "(" $4 ")" }
  $2 ~ /ADDR(64|32)$/ { has_address[section] = 1 }
  END { for (i = 1; i <= count; i++) if (!has_address[found[i] ]) print found[i] }
]] OUTPUT_VARIABLE constants COMMAND_ERROR_IS_FATAL ANY)
file(READ ${SCRIPT} script)
string(REPLACE "  .rdata BLOCK" "  .packed BLOCK(__section_alignment__) :
  {\npacked_start = .;\n${constants}packed_end = .;\n  }\n  .rdata BLOCK" script "${script}")
file(WRITE player.ld "${script}")
