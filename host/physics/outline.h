// The simulation as coloured lines, for whoever draws it.
#pragma once

#include "physics/physics.h"

typedef struct {
    void (*line)(void *context, Vec2 from, Vec2 to, Color color);
    void *context;
    float alpha; // As for physics_position.
} OutlinePen;

// Every enabled body, coloured by its type and state, and every joint.
void physics_outline(const Physics *physics, const OutlinePen *pen);
void physics_outline_body(const Physics *physics, Handle body, const OutlinePen *pen);
