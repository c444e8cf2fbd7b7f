// Meshes in Lua. ghost.render draws them.
#include "api/assets/asset_view.h"
#include "assets/mesh.h"

enum { TRIANGLES, VERTICES, MATERIALS };

static void get_count(lua_State *L, Handle handle, int which) {
    const Mesh *mesh = asset_view_data(L, handle);
    lua_pushinteger(L, which == TRIANGLES  ? mesh->triangle_count
                       : which == VERTICES ? mesh->vertex_count
                                           : mesh->surface_count);
}

static const ApiField mesh_fields[] = {
    ASSET_FIELDS,
    {"triangle_count", "integer", get_count, TRIANGLES, NULL,
     "A face with n corners counts as n - 2."},
    {"vertex_count", "integer", get_count, VERTICES, NULL,
     "As drawn: a point counts once for each normal and texture coordinate that it has."},
    {"material_count", "integer", get_count, MATERIALS, NULL, "How many materials its faces use."},
    {0},
};

const ApiType mesh_type = ASSET_TYPE("ghost.Mesh", "A 3D model with its materials.", mesh_fields);

static int l_mesh(lua_State *L) { return asset_view_load(L, &mesh_type, &mesh_kind, 0); }

static int l_mesh_bounds(lua_State *L) {
    const Mesh *mesh = asset_view_check(L, 1, &mesh_type);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, mesh->low[axis]);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, mesh->high[axis]);
    return 6;
}

static const ApiFunction functions[] = {
    {"mesh", l_mesh, API_PREPARE, "name: string", "mesh: ghost.Mesh",
     "The mesh with this path or bare name: an OBJ file, with its MTL files and their textures."},
    {"mesh_bounds", l_mesh_bounds, API_READ, "mesh: ghost.Mesh",
     "x1: number, y1: number, z1: number, x2: number, y2: number, z2: number",
     "The lowest and highest corners of the box around a mesh, in the file's own units."},
    {0},
};

const ApiModule mesh_asset_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&mesh_type, NULL},
};
