// Files whose contents are given directly, whatever is mounted.
#include "pak/mounts.h"

static Override *claim_override(Paks *paks, const char *name) {
    uint32_t place = (uint32_t)paks->overrides.count;
    if (name_map_get(&paks->override_places, name, &place)) return &paks->overrides.items[place];
    if (!ARRAY_RESERVE(&paks->overrides, place + 1)) return NULL;
    const char *kept = name_map_put(&paks->override_places, name, place);
    if (!kept) return NULL;
    paks->overrides.items[paks->overrides.count++] = (Override){.name = kept};
    return &paks->overrides.items[place];
}

bool paks_override(Paks *paks, const char *name, Bytes bytes, Error *err) {
    char normal[PAK_PATH_MAX];
    if (!pak_path_normalize(name, normal, err)) return false;
    Buffer copy = {0};
    buffer_append(&copy, bytes.data, bytes.size);
    os_monitor_enter(paks->shared->monitor);
    Override *override = copy.failed ? NULL : claim_override(paks, normal);
    if (override) {
        buffer_free(&override->bytes);
        override->bytes = copy;
        override->hides = !bytes.data;
        paks->revision++;
    }
    os_monitor_leave(paks->shared->monitor);
    if (!override) buffer_free(&copy);
    return override || error_out_of_memory(err);
}

void paks_clear_overrides(Paks *paks) {
    os_monitor_enter(paks->shared->monitor);
    if (paks->overrides.count > 0) paks->revision++;
    ARRAY_EACH (Override, override, &paks->overrides) buffer_free(&override->bytes);
    ARRAY_FREE(&paks->overrides);
    name_map_free(&paks->override_places);
    os_monitor_leave(paks->shared->monitor);
}
