// Bodies as scripts describe and hold them, for every binding that makes or takes one.
#pragma once

#include "physics/physics.h"
#include "vm/api.h"

extern const ApiType body_type;           // ghost.Body
extern const ApiOptions body_options;     // ghost.BodyOptions
extern const ApiOptions shape_options;    // ghost.ShapeOptions
extern const ApiOptions settings_options; // ghost.BodySettings

// Reads the ghost.BodyOptions table at `index`, for physics_add_body. The result points into
// scratch values that this leaves on the stack.
BodyDesc body_options_read(lua_State *L, int index);
// The same for a ghost.ShapeOptions table.
ShapeDesc shape_options_read(lua_State *L, int index);
// Each changes what the options give, and leaves the rest.
void body_options_settings(Options options, BodySettings *settings);
void body_options_material(Options options, Material *material);
// Reads the layer name or list of names at `index`. Nil is every layer; an unused name is none.
Layers layers_argument(lua_State *L, int index);
