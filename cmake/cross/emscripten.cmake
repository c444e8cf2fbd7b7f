# The toolchain for the web. `./dev build web` installs Emscripten, and sets EMSCRIPTEN to its folder.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT -sSUPPORT_LONGJMP=wasm)
set(CMAKE_CXX_FLAGS_INIT "-sSUPPORT_LONGJMP=wasm -fno-exceptions")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
