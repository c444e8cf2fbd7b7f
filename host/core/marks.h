// The objects that managers use, gathered before those that nothing refers to are freed. A zeroed
// MarkSet is empty.
#pragma once

#include "core/array.h"

// Each is one space of handles. A drawable is a canvas or a geometry.
typedef enum { MARK_EMITTER, MARK_LABEL, MARK_DRAWABLE, MARK_ASSET, MARK_KINDS } MarkKind;

typedef struct MarkSet {
    ARRAY(uint32_t) generations[MARK_KINDS]; // By slot: the newest that was marked.
    bool failed;                             // Memory ran out, so everything counts as marked.
} MarkSet;

void marks_add(MarkSet *marks, MarkKind kind, Handle handle); // The handle may be dead, or none.
bool marks_has(const MarkSet *marks, MarkKind kind, Handle handle);
void marks_free(MarkSet *marks);
