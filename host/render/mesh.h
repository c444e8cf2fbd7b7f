// 3D: meshes, the perspective camera and the light. Space is the game's own, in pixels, with z
// pointing into the screen and 0 on it.
#pragma once

#include "render/render.h"

typedef struct {
    float x, y, z;
} Point3;

typedef struct {
    Point3 position; // z adds to the pen's depth.
    float angle;     // In the screen's plane, as a sprite's.
    float yaw;       // About the mesh's upright axis.
    float pitch;     // Tips its top towards the viewer.
    Point3 scale;    // Pixels to a unit of the mesh.
} MeshPlacement;

// Draws a mesh asset, whose y points up and whose z points at the viewer, as in OBJ files.
void render_mesh(Render *render, Handle mesh, const MeshPlacement *placement);

// Part of the pen. With a field of view, in radians, what lies deeper is smaller and moves less;
// depth 0 is unchanged. Zero is flat.
void render_set_perspective(Render *render, float field_of_view);
// Part of the pen. Moves the eye from its place in front of the target's centre.
void render_look_at(Render *render, Point3 eye, Point3 target, Point3 up);
// Part of the pen. Solid sprites are cut out at half alpha, and hide what is drawn behind later.
void render_set_solid(Render *render, bool solid);
// Part of the pen. `direction` is the way the light travels.
void render_set_light(Render *render, Point3 direction, Color color, Color ambient);
