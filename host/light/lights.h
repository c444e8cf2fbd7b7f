// Lights: lamps that stay in the world or go with an entity, and whose shadows come from bodies.
// Nothing in the simulation depends on them.
#pragma once

#include "physics/physics.h"
#include "render/lighting.h"
#include "world/world.h"

#define LIGHTS_MAX 65536
#define LIGHT_MAX_RADIUS 1e6F

typedef struct Lights Lights;

typedef struct {
    Lamp lamp;      // Its position and angle are relative to the entity, if there is one.
    Handle entity;  // The light ends with it, and its body casts no shadow from this light.
    Layers shadows; // The collision layers that stop it.
} LightDesc;

LightDesc light_desc_default(void);

// NULL if memory ran out. The world and the physics lie in the same region.
Lights *lights_create(Region *region, const World *world, const Physics *physics);
Color lights_ambient(const Lights *lights);
void lights_set_ambient(Lights *lights, Color ambient);

bool light_add(Lights *lights, const LightDesc *desc, Handle *out, Error *err);
void light_remove(Lights *lights, Handle light);                 // Does nothing to a dead handle.
const LightDesc *light_find(const Lights *lights, Handle light); // NULL if it is dead.
void light_set(Lights *lights, Handle light, const LightDesc *desc);

// Gives the renderer one light, under the pen's transform, until lights_draw.
bool light_draw(const Lights *lights, Render *render, const LightDesc *desc, float alpha,
                Error *err);
// Lights what is on the target with those, the lasting ones and the ambient light.
bool lights_draw(const Lights *lights, Render *render, float alpha, Error *err);
