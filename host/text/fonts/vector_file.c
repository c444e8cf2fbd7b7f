#include "text/fonts/vector_file.h"

FT_Error vector_file_open(FT_Library library, Bytes file, FT_Face *out) {
    return FT_New_Memory_Face(library, file.data, (FT_Long)file.size, 0, out);
}
