# TrueType and OpenType outlines, hinted as the system's FreeType does.
library(FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftglyph.c
    src/base/ftinit.c src/base/ftstroke.c src/base/ftsystem.c src/autofit/autofit.c src/cff/cff.c
    src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c src/raster/raster.c
    src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
  HEADERS include/* DEFINITIONS FT2_BUILD_LIBRARY NOTICES docs/FTL.TXT)
set(off FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES FT_CONFIG_OPTION_USE_LZW FT_CONFIG_OPTION_USE_ZLIB
  FT_CONFIG_OPTION_ADOBE_GLYPH_LIST FT_CONFIG_OPTION_MAC_FONTS FT_CONFIG_OPTION_INCREMENTAL
  FT_CONFIG_OPTION_SVG TT_CONFIG_OPTION_EMBEDDED_BITMAPS TT_CONFIG_OPTION_COLOR_LAYERS
  TT_CONFIG_OPTION_GX_VAR_SUPPORT TT_CONFIG_OPTION_BDF)
list(JOIN off | off)
switch_off(${source}/include/freetype/config/ftoption.h ${headers}/freetype/config/ftoption.h ${off})
file(WRITE ${headers}/freetype/config/ftmodule.h [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
