// Frees the labels, canvases, geometries, spent emitters and made assets that nothing refers to.
//
// It happens in the call that makes one, once its kind has grown enough, and so at moments that
// follow from the ticks. What `draw` keeps a reference to can still differ from run to run, so
// freeing shows in nothing that a script can read and in no checksum.
//
//     while (!label_create(typesetter, text, &style, &label, &err)) reclaim_or_raise(L, &err);
//     return reclaim_return(L, &label_type, label);
#pragma once

#include "vm/api.h"

// Frees all that the phase allows, and returns whether there was anything. It collects all
// garbage, unless the managers use every object.
bool reclaim_all(lua_State *L);
// For a constructor that failed, perhaps at a limit. It returns only if another try may succeed.
void reclaim_or_raise(lua_State *L, const Error *err);
// Ends a constructor: pushes the view of the new object, reclaims if that is due, and returns 1.
int reclaim_return(lua_State *L, const ApiType *type, Handle made);
