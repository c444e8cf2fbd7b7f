// Bodies as scripts describe and hold them, for every binding that makes or takes one.
#pragma once

#include "api/owner.h"
#include "physics/physics.h"
#include "vm/api.h"

extern const ApiType body_type;           // ghost.Body
extern const ApiType shape_type;          // ghost.Shape
extern const ApiType joint_type;          // ghost.Joint
extern const ApiOptions body_options;     // ghost.BodyOptions
extern const ApiOptions shape_options;    // ghost.ShapeOptions
extern const ApiOptions settings_options; // ghost.BodySettings
extern const ApiOptions material_options; // ghost.Material
extern const Ownable ownable_body;

static inline Physics *api_physics(lua_State *L) { return api_sim(L)->physics; }

// Reads the ghost.BodyOptions table at `index`, for physics_add_body. The result points into
// scratch values that this leaves on the stack.
BodyDesc body_options_read(lua_State *L, int index);
// The same for a ghost.ShapeOptions table.
ShapeDesc shape_options_read(lua_State *L, int index);
// Each changes what the options give, and leaves the rest.
void body_options_settings(Options options, BodySettings *settings);
void body_options_material(Options options, Material *material);
// Reads the name or list of names on top of the stack, and with `create` names new layers. False if
// it is neither.
bool layers_read(lua_State *L, bool create, Layers *layers);
// Reads the layer name or list of names at `index`. Nil is every layer; an unused name is none.
Layers layers_argument(lua_State *L, int index);
// The same for an option, which names new layers. False if it is not given.
bool option_layers(Options options, const char *name, Layers *layers);
// Reads a list of two numbers.
Vec2 option_point(Options options, const char *name, Vec2 fallback);
// Pushes a list of bodies. It is the table at `into`, emptied first, if that argument is given.
void body_list_push(lua_State *L, const Handle *bodies, size_t count, int into);
// Room for `count` handles, which lasts until the next call. It makes no garbage once it has grown.
Handle *body_list_room(lua_State *L, size_t count);
