#include "platform/memory_limit.h"

#include "platform/memory.h"

static _Atomic size_t limit;  // Forced global: it is the process's, and a signal handler reads it.
static _Atomic size_t exempt; // Forced global: likewise.

void memory_limit_set(size_t bytes) { limit = bytes; }
void memory_limit_exempt(size_t bytes) { exempt = bytes; }

bool memory_limit_passed(void) {
    return limit > 0 && os_memory_in_use() > (uint64_t)limit + exempt;
}

bool memory_limit_explain(Error *err) {
    return error_set(err,
                     "not enough memory: the game may use %zu MB in all, and a restart frees it "
                     "(game.json: limits.total_megabytes)",
                     limit >> 20);
}

bool memory_limit_check(Error *err) {
    if (!memory_limit_passed()) return true;
    os_memory_trim(); // Memory that was freed does not count.
    return !memory_limit_passed() || memory_limit_explain(err);
}
