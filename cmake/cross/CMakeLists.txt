# Builds one library for another target, by its recipe in libraries/. cmake/cross.cmake runs this.
#
# A recipe is given the library's `source` folder, which it must not write in; a `private` folder for
# its own headers; and the `headers` folder that users of the library will see.
cmake_minimum_required(VERSION 3.21)
project(${NAME} C)

set(source ${SOURCE})
set(private ${PROJECT_BINARY_DIR}/private)
set(headers ${CMAKE_INSTALL_PREFIX}/include)

# All paths are patterns below `source`. The code is optimised for size unless FAST is given.
function(library)
  cmake_parse_arguments(PARSE_ARGV 0 "" FAST EXCEPT "FILES;HEADERS;INCLUDES;DEFINITIONS;NOTICES")
  foreach(kind FILES HEADERS INCLUDES NOTICES)
    set(${kind} "")
    foreach(pattern IN LISTS _${kind})
      file(GLOB found ${source}/${pattern})
      if(NOT found)
        message(FATAL_ERROR "${NAME} has no ${pattern}")
      endif()
      list(APPEND ${kind} ${found})
    endforeach()
  endforeach()
  if(_EXCEPT)
    list(FILTER FILES EXCLUDE REGEX ${_EXCEPT})
  endif()
  file(COPY ${HEADERS} DESTINATION ${headers})
  foreach(notice IN LISTS NOTICES)
    file(READ ${notice} text)
    file(APPEND ${CMAKE_INSTALL_PREFIX}/notice.txt "${text}\n")
  endforeach()

  add_library(${NAME} STATIC ${FILES})
  set_target_properties(${NAME} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  target_include_directories(${NAME} PRIVATE ${private} ${headers} ${INCLUDES} ${NEEDED_HEADERS})
  target_compile_definitions(${NAME} PRIVATE NDEBUG ${_DEFINITIONS})
  target_compile_options(${NAME} PRIVATE -w -ffp-contract=off -fno-math-errno -ffunction-sections
    -ffile-prefix-map=${source}=${NAME} $<IF:$<BOOL:${_FAST}>,-O2,$<IF:$<BOOL:${WIN32}>,-Os,-Oz>>)
endfunction()

# Copies a header of options, with the options that match `pattern` switched off.
function(switch_off from to pattern)
  file(READ ${from} text)
  string(REGEX REPLACE "\n#define +(${pattern})( [^\n]*)?\n" "\n\n" text "${text}")
  string(REGEX REPLACE "\n#define +(${pattern})( [^\n]*)?\n" "\n\n" text "${text}") # Neighbours.
  file(WRITE ${to} "${text}")
endfunction()

include(libraries/${NAME}.cmake)
