// What the files of the Box2D 3.1 back end share.
#pragma once

#include "physics/solver.h"
#include "physics/task_pool.h"

#include <box2d/box2d.h>

struct Solver {
    SolverDesc desc;
    b2WorldId world;
    b2BodyId ground; // Stands for the world in joints.
    TaskPool *tasks; // NULL with one thread.
};

static inline b2Vec2 to_b2(Vec2 v) { return (b2Vec2){v.x, v.y}; }
static inline Vec2 from_b2(b2Vec2 v) { return (Vec2){v.x, v.y}; }
