// Hands a font's file to FreeType. On the web, parts of the built-in fonts are downloaded late.
#pragma once

#include "core/base.h"

#include <ft2build.h>

#include <freetype/freetype.h>

// The bytes must outlast the face.
FT_Error vector_file_open(FT_Library library, Bytes file, int face, FT_Face *out);
// Call this before reading the bytes in any other way.
void vector_file_complete(Bytes file);
