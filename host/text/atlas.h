// The textures that hold glyphs' pictures, and drawing from them. For the files of text/ alone.
#pragma once

#include "text/layout.h"

enum { ATLAS_MAX_PAGES = 12, ATLAS_MAX_SHELVES = 128 };

// A row of a page, filled from the left.
typedef struct {
    int top, height, used;
} AtlasShelf;

typedef struct {
    Image texture;
    int side;
    bool colored, smooth;
    AtlasShelf shelves[ATLAS_MAX_SHELVES];
    int shelf_count;
} AtlasPage;

// A zeroed one is empty. When it is full it starts again, and the glyphs in use come back.
typedef struct {
    AtlasPage pages[ATLAS_MAX_PAGES];
    int page_count;
    uint32_t epoch; // Rises when it starts again.
    uint64_t uses;
} GlyphAtlas;

void atlas_clear(GlyphAtlas *atlas, Render *render);

// What changes how a text is drawn, but not its layout.
typedef struct {
    double time;   // Seconds, for waves and shaking.
    size_t hidden; // How many letters at the end are not drawn.
    const LetterPose *poses;
    size_t pose_count;
} TextMotion;

// Draws the text that the setter has in hand.
void atlas_draw(GlyphAtlas *atlas, Render *render, const Setter *setter, const TextLayout *layout,
                Vec2 origin, const TextMotion *motion);
