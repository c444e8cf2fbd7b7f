// The built-in fonts would be a third of a small game's download. So the player has zeros in place
// of all but their Latin glyphs, and fills a font in when FreeType first reads there.
#include "text/fonts/vector_file.h"

#include "core/embedded.h"
#include "platform/web/page.h"

#include <string.h>

// cmake/web_fonts.cmake says where they are. One that has been filled is empty.
typedef struct {
    const char *font;
    size_t start, end;
} FontGap;

static FontGap gaps[] = {GHOST_FONT_GAPS}; // Forced global, as the fonts are.

static void fill(const char *font, Bytes file) {
    page_read_font(font, (uint8_t *)file.data, file.size);
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (strcmp(gaps[i].font, font) == 0) gaps[i].end = 0;
}

static unsigned long read_font(FT_Stream stream, unsigned long at, unsigned char *out,
                               unsigned long count) {
    if (at > stream->size) return count == 0; // With no count it is a seek, and 0 is success.
    const char *font = stream->descriptor.pointer;
    Bytes file = embedded_find(font);
    count = MIN(count, file.size - at);
    for (size_t i = 0; i < COUNT_OF(gaps) && count > 0; i++)
        if (at < gaps[i].end && at + count > gaps[i].start && strcmp(gaps[i].font, font) == 0)
            fill(font, file);
    if (count > 0) memcpy(out, file.data + at, count);
    return count;
}

static void close_font(FT_Stream stream) { free(stream); }

FT_Error vector_file_open(FT_Library library, Bytes file, int face, FT_Face *out) {
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i].end == 0 || embedded_find(gaps[i].font).data != file.data) continue;
        FT_Stream stream = malloc(sizeof *stream);
        if (!stream) return FT_Err_Out_Of_Memory;
        *stream = (FT_StreamRec){.size = file.size,
                                 .descriptor.pointer = (void *)gaps[i].font,
                                 .read = read_font,
                                 .close = close_font};
        return FT_Open_Face(library, &(FT_Open_Args){FT_OPEN_STREAM, .stream = stream}, 0, out);
    }
    return FT_New_Memory_Face(library, file.data, (FT_Long)file.size, face, out);
}

void vector_file_complete(Bytes file) {
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].end > 0 && embedded_find(gaps[i].font).data == file.data)
            fill(gaps[i].font, file);
}
