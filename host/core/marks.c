#include "core/marks.h"

void marks_add(MarkSet *marks, MarkKind kind, Handle handle) {
    if (handle_is_none(handle)) return;
    if (!ARRAY_RESERVE(&marks->generations[kind], (size_t)handle.slot + 1)) {
        marks->failed = true;
        return;
    }
    uint32_t *newest = &marks->generations[kind].items[handle.slot];
    *newest = MAX(*newest, handle.generation);
}

bool marks_has(const MarkSet *marks, MarkKind kind, Handle handle) {
    return marks->failed || (handle.slot < marks->generations[kind].capacity &&
                             marks->generations[kind].items[handle.slot] == handle.generation);
}

void marks_free(MarkSet *marks) {
    for (int kind = 0; kind < MARK_KINDS; kind++) ARRAY_FREE(&marks->generations[kind]);
    marks->failed = false;
}
