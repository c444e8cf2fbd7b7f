// What the files of this folder share.
#pragma once

#include "ui/ui.h"
#include "vm/api.h"

#define MOST_PIXELS 1e6f

static inline Ui *ui_of(lua_State *L) { return api_sim(L)->ui; }

static inline Ui *in_frame(lua_State *L) {
    if (ui_place(ui_of(L)) == UI_NO_FRAME)
        api_fail(L, "widgets are made in `update`, in every tick");
    return ui_of(L);
}

static inline Ui *in_window(lua_State *L) {
    if (ui_place(in_frame(L)) == UI_IN_FRAME)
        api_fail(L, "this belongs between ghost.ui.window and ghost.ui.end_window");
    return ui_of(L);
}

// Raises at the call that passed a limit.
static inline int done(lua_State *L, int results) {
    if (ui_fault(ui_of(L))) api_fail(L, "%s", ui_fault(ui_of(L)));
    return results;
}

static inline int done_with_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return done(L, 1);
}

static inline Bytes text_at(lua_State *L, int index) {
    Bytes text = api_bytes(L, index);
    if (text.size > UI_MAX_TEXT)
        api_fail(L, "the text is longer than the limit of %d bytes", UI_MAX_TEXT);
    return text;
}

static inline float size_at(lua_State *L, int index, float fallback) {
    float size = api_float_or(L, index, fallback);
    if (size < 0 || size > MOST_PIXELS) api_bad_argument(L, index, "from 0 to 1000000");
    return size;
}

// The last act of `draw`: paints the widgets, unless ghost.ui.draw has.
void ui_finish_frame(lua_State *L);
