#include "input/cursor.h"

#include "assets/texture.h"

#include <SDL.h>

static const SDL_SystemCursor system_cursors[] = {
    [CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,           [CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
    [CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR, [CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
    [CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,           [CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
    [CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,     [CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,
};

static SDL_Cursor *make_from_texture(const Texture *texture, Cursor cursor) {
    if (!texture || MAX(texture->width, texture->height) > CURSOR_MAX_SIDE) return NULL;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(texture->pixels, texture->width, texture->height, 32,
                                           texture->width * 4, SDL_PIXELFORMAT_RGBA32);
    SDL_Cursor *made = surface ? SDL_CreateColorCursor(surface, cursor.hot_x, cursor.hot_y) : NULL;
    SDL_FreeSurface(surface);
    return made;
}

static bool same_cursor(Cursor a, Cursor b) {
    return a.shape == b.shape && handle_equal(a.texture, b.texture) && a.hot_x == b.hot_x &&
           a.hot_y == b.hot_y;
}

void cursor_show(ShownCursor *shown, Cursor cursor, const struct Assets *assets) {
    uint32_t revision = assets ? assets_revision(assets, cursor.texture) : 0;
    if (same_cursor(cursor, shown->cursor) && revision == shown->revision) return;
    SDL_Cursor *made = NULL;
    if (cursor.shape == CURSOR_IMAGE && assets)
        made = make_from_texture(assets_texture(assets, cursor.texture), cursor);
    else if (cursor.shape > CURSOR_ARROW && cursor.shape < CURSOR_NONE)
        made = SDL_CreateSystemCursor(system_cursors[cursor.shape]);
    SDL_SetCursor(made ? made : SDL_GetDefaultCursor());
    SDL_ShowCursor(cursor.shape != CURSOR_NONE);
    SDL_FreeCursor(shown->made);
    *shown = (ShownCursor){cursor, revision, made};
}
