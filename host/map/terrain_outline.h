// Merges polygons that touch into the chains around them. Where two edges run against each other,
// in whole or in part, they cancel; edges that go on in one line become one.
//
// A large layer is outlined a chunk at a time. The chunk's polygons are `own`; those around it
// only decide which of its edges remain, and how its chains meet their neighbours.
#pragma once

#include "core/array.h"
#include "core/geometry.h"

// A zeroed one is empty. It keeps its memory from one outline to the next.
typedef struct {
    ARRAY(struct OutlineMark) marks;
    ARRAY(struct OutlineEdge) edges;
    ARRAY(size_t) loop;
    ARRAY(Vec2) points;
    bool only_tops; // Edges that do not face up are left out, so they cancel none that do.
    bool failed;    // Memory ran out.
} Outliner;

// Edges run clockwise on the screen around what is solid, and must add up to closed loops.
void outliner_add_edge(Outliner *outliner, Vec2 from, Vec2 to, bool own);
// In either winding.
void outliner_add_polygon(Outliner *outliner, const Vec2 *points, size_t count, bool own);

// In a chain that is no loop, the first and last points belong to its neighbours. With `only_tops`,
// all are its own.
typedef bool OutlineChain(void *context, const Vec2 *points, size_t count, bool loop);

// Calls `chain` for each, and empties the outliner. False if that failed, or memory ran out.
bool outliner_trace(Outliner *outliner, OutlineChain *chain, void *context);
