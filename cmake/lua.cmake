# Lua, with the patches in patches/lua.
ghost_source(lua)
file(GLOB lua_files ${lua_SOURCE}/src/*.c)
list(FILTER lua_files EXCLUDE REGEX "/luac?\\.c$")
ghost_source_library(ghost_lua ${lua_files})
target_include_directories(ghost_lua SYSTEM PUBLIC ${lua_SOURCE}/src)
target_compile_definitions(ghost_lua PRIVATE LUA_COMPAT_5_3)
target_link_libraries(ghost_lua PUBLIC ghost_maths PRIVATE ghost_host) # For the words of an error.
# Otherwise GCC merges the interpreter's jumps into a few, which the processor predicts badly.
set_source_files_properties(${lua_SOURCE}/src/lvm.c PROPERTIES COMPILE_OPTIONS
  "$<$<C_COMPILER_ID:GNU>:-fno-crossjumping;-fno-gcse;-fno-tree-pre;-fno-tree-tail-merge;-fno-code-hoisting;--param=max-goto-duplication-insns=40>")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Under --trust, `require` looks where Lua's own build does, and among the system's packages.
  set(lua_path /usr/local/share /usr/local/lib /usr/share)
  set(lua_cpath /usr/local/lib /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib)
  list(TRANSFORM lua_path REPLACE ".+" "\\0/lua/5.4/?.lua;\\0/lua/5.4/?/init.lua")
  list(TRANSFORM lua_cpath APPEND "/lua/5.4/?.so")
  file(CONFIGURE OUTPUT generated/lua_paths.h CONTENT [[
#define LUA_PATH_DEFAULT "${lua_path};./?.lua;./?/init.lua"
#define LUA_CPATH_DEFAULT "${lua_cpath};/usr/local/lib/lua/5.4/loadall.so;./?.so"
]])
  target_compile_options(ghost_lua PRIVATE -DLUA_USE_LINUX
    "SHELL:-include \"${PROJECT_BINARY_DIR}/generated/lua_paths.h\"")
  target_link_libraries(ghost_lua PUBLIC ${CMAKE_DL_LIBS})
endif()

# The licence is the comment that ends lua.h.
file(READ ${lua_SOURCE}/src/lua.h lua_licence)
string(REGEX MATCH "\n\\* Copyright .*SOFTWARE\\.\n" lua_licence "${lua_licence}")
string(REGEX REPLACE "\n\\* ?" "\n" lua_licence "${lua_licence}")
string(STRIP "${lua_licence}" lua_licence)
set(GHOST_LUA_LICENCE ${PROJECT_BINARY_DIR}/generated/lua_licence.txt)
file(WRITE ${GHOST_LUA_LICENCE} "${lua_licence}\n")
