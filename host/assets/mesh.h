// Triangle meshes from OBJ and MTL files. Positions are as the file gives them: by custom y is up,
// and a triangle faces the side from which its corners run anticlockwise.
#pragma once

#include "assets/texture.h"
#include "core/geometry.h"

#define MESH_MAX_VERTICES (1 << 22)
#define MESH_MAX_TRIANGLES (1 << 22)
#define MESH_MAX_CORNERS 1024 // Of one face.

typedef struct {
    float position[3];
    float normal[3]; // Of length 1; worked out from the faces where the file has none.
    float u, v;      // 0, 0 is the texture's top left. They repeat outside 0 to 1.
    uint8_t color[4];
} MeshVertex;

// A run of triangles with one material.
typedef struct {
    const char *material; // "" for none.
    uint32_t first_index, index_count;
    Color color;    // Diffuse, with the opacity as alpha.
    Handle texture; // {0} for none.
} MeshSurface;

typedef struct {
    MeshVertex *vertices;
    uint32_t *indices; // Three a triangle.
    MeshSurface *surfaces;
    uint32_t vertex_count, triangle_count, surface_count;
    float low[3], high[3]; // The corners of the box around it.
} Mesh;

extern const AssetKind mesh_kind;
