# Chooses the back end of host/physics/solver.h: Box2D 3.1 if it is installed, otherwise 2.4.
# Box2D 3.2 changes the interface, so the range stops short of it.
set(GHOST_BOX2D "" CACHE STRING "Insist on this major version of Box2D: 2 or 3")
if(GHOST_BOX2D STREQUAL "3")
  find_package(box2d 3.1...<3.2 CONFIG REQUIRED)
elseif(NOT GHOST_BOX2D STREQUAL "2")
  find_package(box2d 3.1...<3.2 CONFIG QUIET)
endif()
if(NOT box2d_FOUND AND CMAKE_CROSSCOMPILING)
  ghost_cross_library(box2d)
  add_library(box2d::box2d ALIAS cross::box2d)
  set(box2d_VERSION_MAJOR 2)
elseif(NOT box2d_FOUND)
  find_package(box2d 2.4...<3 CONFIG REQUIRED)
endif()
message(STATUS "Physics solver: Box2D ${box2d_VERSION}")

set(solver_definitions GHOST_BOX2D_VERSION="${box2d_VERSION}")
if(box2d_VERSION_MAJOR EQUAL 3)
  # A snapshot copies a world's slot in Box2D's global array. That relies on the internals of
  # 3.1.1, and on a function that a shared library hides.
  include(CheckCSourceCompiles)
  unset(GHOST_BOX2D_SLOTS_LINK CACHE) # The library may have changed.
  set(CMAKE_REQUIRED_LIBRARIES box2d::box2d m)
  check_c_source_compiles("void *b2GetWorld(int); int main(void) { return !b2GetWorld(0); }"
    GHOST_BOX2D_SLOTS_LINK)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(GHOST_BOX2D_SLOTS_LINK AND box2d_VERSION VERSION_EQUAL 3.1.1)
    list(APPEND solver_definitions GHOST_BOX2D_SLOTS)
  else()
    message(WARNING "Snapshots need a static Box2D 3.1.1 or a shared 2.4. This build has none.")
  endif()
endif()

function(ghost_add_solver target)
  file(GLOB sources CONFIGURE_DEPENDS host/physics/solver_box2d${box2d_VERSION_MAJOR}*.c*)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS "${solver_definitions}")
  target_link_libraries(${target} PRIVATE box2d::box2d m)
  if(box2d_VERSION_MAJOR EQUAL 3)
    target_link_options(${target} INTERFACE LINKER:--wrap=qsort)
  endif()
endfunction()
