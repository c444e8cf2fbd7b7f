// The cursor that the OS is showing. Private to input/.
#pragma once

#include "input/devices.h"

// A zeroed one is the arrow.
typedef struct {
    Cursor cursor;
    uint32_t revision; // Of its texture.
    struct SDL_Cursor *made;
} ShownCursor;

// Does nothing if it is shown already. One that cannot be made shows as the arrow.
void cursor_show(ShownCursor *shown, Cursor cursor, const struct Assets *assets);
