# Chooses the back end of host/physics/solver.h: Box2D 3.1 if it is installed, otherwise 2.4.
# Box2D 3.2 changes the interface, so the range stops short of it.
set(GHOST_BOX2D "" CACHE STRING "Insist on this major version of Box2D: 2 or 3")
if(GHOST_BOX2D STREQUAL "3")
  find_package(box2d 3.1...<3.2 CONFIG REQUIRED)
elseif(NOT GHOST_BOX2D STREQUAL "2")
  find_package(box2d 3.1...<3.2 CONFIG QUIET)
endif()
if(NOT box2d_FOUND)
  find_package(box2d 2.4...<3 CONFIG REQUIRED)
endif()
message(STATUS "Physics solver: Box2D ${box2d_VERSION}")

function(ghost_add_solver target)
  file(GLOB sources CONFIGURE_DEPENDS host/physics/solver_box2d${box2d_VERSION_MAJOR}*.c*)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES
    COMPILE_DEFINITIONS GHOST_BOX2D_VERSION="${box2d_VERSION}")
  target_link_libraries(${target} PRIVATE box2d::box2d m)
endfunction()
