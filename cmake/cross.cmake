# The libraries of a player for another target. Each is built from its pinned source, by its recipe
# in cross/libraries, once for all build folders: it is kept in the cache under a hash of all that
# affects it.

function(ghost_run_quietly)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(failed)
    message(NOTICE "${said}")
    message(FATAL_ERROR "A library could not be built.")
  endif()
endfunction()

# Defines the target cross::<name>. Further arguments name the libraries that it needs.
function(ghost_cross_library name)
  ghost_source(${name})
  set(project ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cross)
  set(inputs ${project}/CMakeLists.txt ${project}/libraries/${name}.cmake ${CMAKE_TOOLCHAIN_FILE})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  list(TRANSFORM ARGN PREPEND cross:: OUTPUT_VARIABLE needed)
  set(needed_headers "")
  foreach(target IN LISTS needed)
    get_target_property(folder ${target} INTERFACE_INCLUDE_DIRECTORIES)
    list(APPEND needed_headers ${folder})
  endforeach()
  set(key "${${name}_SOURCE} ${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_VERSION} ${needed_headers}")
  foreach(input IN LISTS inputs)
    file(SHA256 ${input} hash)
    string(SHA256 key "${key}${hash}")
  endforeach()
  string(SUBSTRING ${key} 0 12 key)
  set(stem ${GHOST_CACHE}/libraries/${CMAKE_SYSTEM_NAME}/${name})
  set(prefix ${stem}-${key})

  if(NOT EXISTS ${prefix})
    file(LOCK ${stem}.lock GUARD FUNCTION)
  endif()
  if(NOT EXISTS ${prefix}) # Another build may have made it while this one waited.
    message(STATUS "Building ${name} ${${name}_VERSION} for ${CMAKE_SYSTEM_NAME}")
    set(work ${stem}.partial)
    file(REMOVE_RECURSE ${work})
    file(WRITE ${work}/options.cmake "set(NEEDED_HEADERS [[${needed_headers}]] CACHE STRING [[]])")
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
    ghost_run_quietly(${CMAKE_COMMAND} -E env --unset=CFLAGS --unset=CXXFLAGS
      ${CMAKE_COMMAND} -S ${project} -B ${work} -G ${CMAKE_GENERATOR} -C ${work}/options.cmake
      --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_PREFIX=${work}/made
      -DNAME=${name} -DSOURCE=${${name}_SOURCE})
    ghost_run_quietly(${CMAKE_COMMAND} --build ${work} --parallel ${jobs})
    file(RENAME ${work}/made ${prefix})
    file(REMOVE_RECURSE ${work})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${prefix}/notice.txt)

  add_library(cross::${name} STATIC IMPORTED)
  set_target_properties(cross::${name} PROPERTIES IMPORTED_LOCATION ${prefix}/lib${name}.a
    INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include INTERFACE_LINK_LIBRARIES "${needed}")
  target_link_libraries(ghost_libraries INTERFACE cross::${name})
  set(${name}_VERSION ${${name}_VERSION} PARENT_SCOPE)
  set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES ${name} ${prefix}/notice.txt)
endfunction()

add_library(ghost_libraries INTERFACE)
foreach(name expat jansson libdeflate libjpeg libsodium xxhash xz zlib zstd)
  ghost_cross_library(${name})
endforeach()
ghost_cross_library(libpng zlib)
ghost_cross_library(sdl2)
target_compile_definitions(ghost_libraries INTERFACE
  LZMA_API_STATIC SDL_MAIN_HANDLED SODIUM_STATIC XML_STATIC)
# Only OpenGL's types and numbers are taken from these, and they are the same on every target.
foreach(header GL/glcorearb.h KHR/khrplatform.h)
  find_file(GHOST_${header} ${header} PATHS /usr/include REQUIRED NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH)
  configure_file(${GHOST_${header}} generated/include/${header} COPYONLY)
endforeach()
target_include_directories(ghost_libraries SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated/include)
if(WIN32)
  target_link_libraries(cross::sdl2 INTERFACE imm32 setupapi version winmm)
endif()

# PhysFS has no pinned source, so it is used only where the target has one installed.
find_package(PhysFS CONFIG QUIET)
if(PhysFS_FOUND)
  target_link_libraries(ghost_libraries INTERFACE PhysFS::PhysFS-static)
endif()
