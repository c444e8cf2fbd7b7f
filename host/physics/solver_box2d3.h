// What the files of the Box2D 3.1 back end share.
#pragma once

#include "physics/solver.h"
#include "physics/solver_memory.h"

#include <box2d/box2d.h>

struct Solver {
    SolverDesc desc;
    b2WorldId world;
    b2BodyId ground;     // Stands for the world in joints.
    b2DynamicTree index; // The world's own trees cannot be searched while it steps.
    int threads;
    struct SolverLease *lease; // Pinned for as long as the region's contents last.
    char saved_world[];        // Box2D's own struct, as of the latest solver_save.
};

// Names the region of the world that a body, shape or chain id gives as `world0`.
void solver_use_world(int index);

static inline b2Vec2 to_b2(Vec2 v) { return (b2Vec2){v.x, v.y}; }
static inline Vec2 from_b2(b2Vec2 v) { return (Vec2){v.x, v.y}; }
