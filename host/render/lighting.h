// 2D lighting. Lamps are gathered, and then light the picture together, in one draw call.
#pragma once

#include "core/segment.h"
#include "render/render.h"

#define RENDER_MAX_LAMPS 2048 // In view at once.
#define LAMP_MAX_AMBIENT 2.0F

// What one light looks like. Lengths are under the pen's transform.
typedef struct {
    Vec2 position;
    float radius;
    Color color;
    float intensity;
    float angle, cone; // A cone of a full turn shines all round.
    float softness;    // The radius of what shines, which blurs the edges of shadows.
    float depth;       // How far it reaches into what stops it.
    float height;      // Above the picture, for normal maps.
} Lamp;

bool render_lamp_shows(const Render *render, const Lamp *lamp);
LineSegments *render_wall_room(Render *render); // A list for the caller to gather walls in.
// `walls` are relative to the lamp, and run clockwise round it.
void render_add_lamp(Render *render, const Lamp *lamp, const LineSegment *walls, size_t count);
// Multiplies all that is on the target by the ambient light plus the lamps, and forgets those.
void render_apply_lamps(Render *render, Color ambient);

// Gives a texture asset a normal map of the same layout, or with {0} none.
bool render_set_normal_map(Render *render, Handle texture, Handle normal_map, Error *err);
Handle render_normal_map(const Render *render, Handle texture);
