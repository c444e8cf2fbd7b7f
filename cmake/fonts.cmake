# The built-in fonts, which every target takes from the machine that builds.
set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_subfolders truetype/dejavu dejavu dejavu-sans-fonts dejavu-sans-mono-fonts TTF)
find_file(GHOST_SANS_FONT DejaVuSans.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders}
  REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_file(GHOST_MONO_FONT DejaVuSansMono.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders}
  REQUIRED NO_CMAKE_FIND_ROOT_PATH)

if(EMSCRIPTEN)
  include(cmake/web_fonts.cmake)
endif()
