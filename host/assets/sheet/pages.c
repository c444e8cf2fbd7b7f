// Lays the pictures that a sheet made itself onto textures of its own, in rows. The layout follows
// from their sizes alone, so the layers of one Aseprite file share it.
#include "assets/sheet/builder.h"

#include <string.h>

enum { PAGE_SIDE = 4096 }; // Which graphics cards of every target hold.

// Places the pictures from `first` on until the page is full, and returns the end of that run.
static size_t lay_out(const SheetBuilder *builder, Frame *frames, size_t first, Texture *page) {
    int widest = (int)MIN(ceil(sqrt((double)builder->picture_pixels)), PAGE_SIDE), x = 0, y = 0;
    size_t end = first;
    for (; end < builder->frames.count && !builder->frames.items[end].image; end++) {
        const Texture *picture = &builder->frames.items[end].picture;
        if (x > 0 && x + picture->width > widest) x = 0, y = page->height;
        if (end > first && y + picture->height > PAGE_SIDE) break;
        frames[end].region =
            (Rect){(float)x, (float)y, (float)picture->width, (float)picture->height};
        x += picture->width;
        page->width = MAX(page->width, x);
        page->height = MAX(page->height, y + picture->height);
    }
    return end;
}

bool sheet_make_pages(const SheetBuilder *builder, Frame *frames, Error *err) {
    AssetLoad *load = builder->load;
    int pages = 0;
    for (size_t i = 0; i < builder->frames.count;) {
        if (builder->frames.items[i].image) {
            i++;
            continue;
        }
        Texture *page = asset_alloc(load, 1, sizeof *page, err);
        if (!page) return false;
        size_t end = lay_out(builder, frames, i, page);
        Error name;
        error_set(&name, "%s, page %d", load->path, ++pages);
        page->pixels = asset_alloc(load, texture_bytes(page), 1, err);
        if (!page->pixels ||
            !asset_part(load, &texture_kind, name.message, page, &frames[i].texture, err))
            return false;
        for (; i < end; i++) {
            const Texture *picture = &builder->frames.items[i].picture;
            size_t row = (size_t)picture->width * 4, stride = (size_t)page->width * 4;
            uint8_t *to =
                page->pixels + (size_t)frames[i].region.y * stride + (size_t)frames[i].region.x * 4;
            for (size_t y = 0; y < (size_t)picture->height; y++)
                memcpy(to + y * stride, picture->pixels + y * row, row);
            frames[i].on_own_page = true;
        }
    }
    return true;
}
