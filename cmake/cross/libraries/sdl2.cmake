# Without SDL's renderer and most of its blitters: Ghost draws with OpenGL.
set(folders . atomic audio audio/dummy cpuinfo events file haptic hidapi joystick libm sensor
  sensor/dummy stdlib thread timer video)
set(off "HAVE_WINDOWS_GAMING_INPUT_H|SDL_VIDEO_VULKAN|SDL_AUDIO_DRIVER_DISK|HAVE_SENSORSAPI_H|SDL_LOADSO_DLOPEN")
if(WIN32)
  set(config SDL_config_windows.h)
  list(APPEND folders audio/directsound audio/wasapi audio/winmm core/windows filesystem/windows
    haptic/windows joystick/hidapi joystick/virtual joystick/windows loadso/windows locale
    locale/windows misc misc/windows thread/windows timer/windows video/dummy video/windows)
  set(files src/thread/generic/SDL_syscond.c)
  set(definitions HAVE_LIBC)
else()
  set(config SDL_config_emscripten.h)
  list(APPEND folders audio/emscripten joystick/emscripten loadso/dummy locale locale/emscripten
    misc misc/emscripten thread/generic timer/unix video/emscripten)
  set(definitions SDL_LOADSO_DUMMY SDL_SENSOR_DISABLED)
endif()
list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")

# SDL_dynapi_h_ leaves out the jump table, which would keep every function in the program.
library(FILES ${folders} ${files} src/render/SDL_render.c HEADERS include/*.h NOTICES LICENSE.txt
  INCLUDES src/video/khronos
  DEFINITIONS ${definitions} SDL_LEAN_AND_MEAN=1 SDL_RENDER_DISABLED SDL_SENSOR_DUMMY SDL_dynapi_h_)
switch_off(${source}/include/${config} ${headers}/${config} ${off})
