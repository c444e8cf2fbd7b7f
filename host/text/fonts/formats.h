// The readers of bitmap fonts, for font_kind.c. It sorts and checks what they read, and frees
// their pages, also when they fail.
#pragma once

#include "text/fonts/font.h"

#define SPRITEFONT_MAGIC "DXTKfont"

bool spritefont_read(AssetLoad *load, BitmapFont *font, Error *err);
// Reads the text, XML and binary forms.
bool bmfont_read(AssetLoad *load, BitmapFont *font, Error *err);
