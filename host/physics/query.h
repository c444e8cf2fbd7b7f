// Casts and queries. They give the same answers on every solver, and find no disabled body.
// Values that are not finite, or lie beyond the limits of physics.h, find nothing.
#pragma once

#include "physics/physics.h"

typedef struct {
    Layers layers; // Shapes on other layers are passed over.
    Handle ignore; // A body to pass over, or {0}.
} QueryFilter;

#define QUERY_ALL ((QueryFilter){.layers = LAYERS_ALL})

// What is cast or looked for: a box with rounded corners. All zeros is a point, and so a ray.
typedef struct {
    Vec2 center, size;
    float angle, radius; // The radius adds to the size.
} Probe;

typedef struct {
    Handle body, shape;
    Vec2 point, normal; // On the surface that was hit, and out of it.
    float fraction;     // Of the way that was free.
} CastHit;

// The first thing in the way. Casts pass through sensors, through one-way shapes unless from
// above, and out of shapes that they start inside.
bool physics_cast(const Physics *physics, Probe probe, Vec2 to, QueryFilter filter, CastHit *hit);
// The first thing that a body's solid shapes would collide with if it moved by `move`.
bool physics_cast_body(const Physics *physics, Handle body, Vec2 move, CastHit *hit);

// The first static or kinematic body in the way of something that is no body, which is to stop
// `margin` short of it. One that it starts inside keeps it from going deeper.
bool physics_cast_at_walls(const Physics *physics, Probe probe, Vec2 move, Layers layers,
                           float margin, CastHit *hit);

// The static body whose solid ground, on one of the layers, holds the point. {0} if there is none.
Handle physics_ground_at(const Physics *physics, Vec2 point, Layers layers);

// Each writes the bodies that overlap, sensors too, in slot order, and returns how many.
// `out` has room for physics_overlap_room handles.
size_t physics_overlap_room(const Physics *physics);
size_t physics_overlap(const Physics *physics, Probe probe, QueryFilter filter, Handle *out);
size_t physics_overlap_shape(const Physics *physics, Handle shape, Handle *out);

// The body at a point, or else the nearest within `reach` of it; {0} if there is none. Of several
// at the point, one that can move wins over a static one, and then the lowest slot.
Handle physics_pick(const Physics *physics, Vec2 point, float reach, QueryFilter filter);
