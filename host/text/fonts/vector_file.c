#include "text/fonts/vector_file.h"

FT_Error vector_file_open(FT_Library library, Bytes file, int face, FT_Face *out) {
    return FT_New_Memory_Face(library, file.data, (FT_Long)file.size, face, out);
}

void vector_file_complete(Bytes file) { (void)file; }
