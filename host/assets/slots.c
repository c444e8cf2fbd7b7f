// The table of slots: finding them, filling them, and reading what they hold.
#include "assets/internal.h"

#include "core/checksum.h"

#include <stdio.h>
#include <string.h>

#define NO_GENERATION UINT32_MAX // Of a slot that is not in use. No handle has it.

// Scripts may ask for an asset by name in every frame, so this avoids printf.
const char *asset_key(const AssetRequest *request, char out[ASSET_KEY_MAX]) {
    size_t kind_length = strlen(request->kind->name), path_length = strlen(request->path);
    if (kind_length + path_length + 12 > ASSET_KEY_MAX) return NULL;
    memcpy(out, request->kind->name, kind_length);
    char *at = out + kind_length;
    *at++ = request->optional ? '?' : ':';
    for (unsigned bits = (unsigned)request->variant; bits; bits >>= 4)
        *at++ = (char)('a' + (bits & 15));
    *at++ = ':';
    return memcpy(at, request->path, path_length + 1);
}

bool slot_find(const Assets *assets, const AssetRequest *request, uint32_t *slot) {
    char key[ASSET_KEY_MAX];
    return asset_key(request, key) && name_map_get(&assets->store->slots, key, slot) &&
           *slot < assets->table.count && assets->table.entries[*slot].kind;
}

// Finds or numbers the slot of a key, and makes the table reach it. Returns the store's own copy of
// the key, or NULL.
static const char *reach_slot(Assets *assets, const char *key, uint32_t *slot, Error *err) {
    NameMap *slots = &assets->store->slots;
    if (!name_map_get(slots, key, slot)) *slot = (uint32_t)slots->count;
    if (*slot == ASSETS_MAX_SLOTS)
        return NULL_WITH_ERROR(err, "there are more assets than the limit of %u", ASSETS_MAX_SLOTS);
    const char *stored = name_map_put(slots, key, *slot);
    if (!stored || !ARRAY_RESERVE(&assets->slots, *slot + 1) ||
        !array_grow(&assets->table.entries, &assets->entry_capacity, *slot + 1, sizeof(AssetEntry)))
        return NULL_OUT_OF_MEMORY(err);
    while (assets->table.count <= *slot)
        assets->table.entries[assets->table.count++].generation = NO_GENERATION;
    assets->slots.count = assets->table.count;
    return stored;
}

bool slot_find_or_add(Assets *assets, const AssetRequest *request, uint32_t *slot, Error *err) {
    if (slot_find(assets, request, slot)) return true;
    char key[ASSET_KEY_MAX];
    const char *path = asset_key(request, key);
    if (!path) return error_set(err, "the name '%.60s...' is too long", request->path);
    const char *stored = reach_slot(assets, key, slot, err);
    if (!stored) return false;
    assets->table.entries[*slot] = (AssetEntry){.kind = request->kind, .generation = 1};
    assets->slots.items[*slot].request = *request;
    assets->slots.items[*slot].request.path = stored + (path - key);
    return true;
}

bool slot_add_made(Assets *assets, const AssetKind *kind, uint32_t *slot, Error *err) {
    if (assets->first_free) {
        *slot = assets->first_free - 1;
        assets->first_free = assets->slots.items[*slot].next_free;
    } else {
        char key[16]; // Unlike a file's, it has no colon.
        snprintf(key, sizeof key, "%u", assets->made_slots);
        if (!reach_slot(assets, key, slot, err)) return false;
        assets->made_slots++;
    }
    uint32_t generation = assets->store->generations++ % (NO_GENERATION - 1) + 1;
    assets->table.entries[*slot] = (AssetEntry){.kind = kind, .generation = generation};
    assets->slots.items[*slot] =
        (AssetSlot){.request = {kind, "(made)"}, .made = true, .version = 1};
    return true;
}

bool slot_set_attempt(Assets *assets, uint32_t index, AssetAttempt *attempt) {
    AssetSlot *slot = &assets->slots.items[index];
    Handle pin;
    if (!region_pin(assets->region, &attempt->shared, &pin)) return false;
    region_unpin(assets->region, slot->attempt_pin);
    slot->attempt = attempt;
    slot->attempt_pin = pin;
    slot->problem = attempt->problem;
    slot->retry = false;
    return true;
}

uint32_t assets_stamp(Assets *assets) { return ++assets->store->stamps; }

static void set_data(Assets *assets, uint32_t slot, const void *data, uint32_t revision) {
    AssetEntry *entry = &assets->table.entries[slot];
    if (entry->edited) {
        entry->kind->destroy((void *)entry->data);
        region_free((void *)entry->data);
    }
    *entry = (AssetEntry){data, entry->kind, entry->generation, revision};
    assets->table.revision = assets_stamp(assets);
}

static void recycle(Assets *assets, uint32_t slot) {
    assets->table.entries[slot] = (AssetEntry){.generation = NO_GENERATION};
    assets->slots.items[slot] = (AssetSlot){.next_free = assets->first_free};
    assets->first_free = slot + 1;
}

static void recycle_parts(Assets *assets, const AssetHold *hold) {
    ARRAY_EACH (AssetLink, link, &hold->links)
        if (link->part && assets_entry(assets, *link->out)) recycle(assets, link->out->slot);
}

void slot_release(Assets *assets, uint32_t slot) {
    AssetSlot *state = &assets->slots.items[slot];
    AssetHold *hold = state->hold;
    if (!hold) return;
    ARRAY_EACH (AssetLink, link, &hold->links)
        if (link->part) set_data(assets, link->out->slot, NULL, assets_stamp(assets));
    set_data(assets, slot, NULL, assets_stamp(assets));
    if (state->made) {
        recycle_parts(assets, hold);
        assets->made_count--;
        assets->made_bytes -= state->bytes;
    }
    assets->names.custom_stale |= state->listed;
    state->hold = NULL;
    state->bytes = 0;
    region_unpin(assets->region, state->hold_pin);
}

void slot_free_made(Assets *assets, uint32_t slot) {
    slot_release(assets, slot);
    recycle(assets, slot);
}

// A part is known by its asset's slot, in place of a variant, so it cannot be taken for a file.
static AssetRequest part_request(const Assets *assets, uint32_t whole, const AssetKind *kind,
                                 const char *name, char path[ASSET_KEY_MAX]) {
    snprintf(path, ASSET_KEY_MAX, "%s#%s", assets->slots.items[whole].request.path, name);
    return (AssetRequest){kind, path, (int)(whole + 1), .optional = true};
}

static bool add_part(Assets *assets, uint32_t whole, const AssetLink *link, Error *err) {
    char path[ASSET_KEY_MAX];
    AssetRequest request =
        part_request(assets, whole, link->request.kind, link->request.path, path);
    uint32_t slot;
    if (!(assets->slots.items[whole].made ? slot_add_made(assets, request.kind, &slot, err)
                                          : slot_find_or_add(assets, &request, &slot, err)))
        return false;
    assets->slots.items[slot].whole = whole + 1;
    // A hold from an earlier simulation has the handle already, and other threads may be reading.
    if (handle_is_none(*link->out)) *link->out = slot_handle(assets, slot);
    return true;
}

bool slot_fill(Assets *assets, uint32_t slot, AssetHold *hold, Error *err) {
    const AssetKind *kind = assets->table.entries[slot].kind;
    bool ok = true, made = assets->slots.items[slot].made;
    ARRAY_EACH (AssetLink, link, &hold->links)
        if (link->part) ok = ok && add_part(assets, slot, link, err);
    Handle pin;
    if (!ok || (kind->link && !hold->revision && !kind->link(hold->data, assets, err)) ||
        !(region_pin(assets->region, &hold->shared, &pin) || error_out_of_memory(err))) {
        if (made) recycle_parts(assets, hold);
        return false;
    }
    slot_release(assets, slot);
    if (!hold->revision) hold->revision = assets_stamp(assets);
    AssetSlot *state = &assets->slots.items[slot];
    state->hold = hold;
    state->hold_pin = pin;
    state->bytes = hold->bytes;
    assets->made_count += made;
    if (made) assets->made_bytes += hold->bytes;
    set_data(assets, slot, hold->data, hold->revision);
    ARRAY_EACH (AssetLink, link, &hold->links)
        if (link->part) set_data(assets, link->out->slot, link->part, hold->revision);
    return true;
}

// Stands in for the hold of a made asset whose edited copy has replaced it.
static const AssetHold no_hold;

// Reading

static const AssetSlot *whole_of(const Assets *assets, Handle handle) {
    return assets_entry(assets, handle) ? &assets->slots.items[slot_whole(assets, handle.slot)]
                                        : NULL;
}

uint32_t assets_version(const Assets *assets, Handle handle) {
    const AssetSlot *whole = whole_of(assets, handle);
    return whole ? whole->version : 0;
}

bool assets_is_made(const Assets *assets, Handle handle) {
    return assets_entry(assets, handle) && assets->slots.items[handle.slot].made;
}

size_t assets_made_memory(const Assets *assets) {
    enum { OVERHEAD = 4096 };
    return assets->made_bytes + assets->made_count * OVERHEAD;
}

Handle assets_part(const Assets *assets, Handle whole, const AssetKind *kind, const char *name) {
    const AssetHold *hold =
        assets_entry(assets, whole) ? assets->slots.items[whole.slot].hold : NULL;
    if (!hold) return (Handle){0};
    if (assets->slots.items[whole.slot].made) {
        ARRAY_EACH (AssetLink, link, &hold->links)
            if (link->part && link->request.kind == kind && !strcmp(link->request.path, name))
                return *link->out;
        return (Handle){0};
    }
    char path[ASSET_KEY_MAX];
    AssetRequest request = part_request(assets, whole.slot, kind, name, path);
    uint32_t slot;
    bool found = slot_find(assets, &request, &slot) && slot_is_loaded(assets, slot);
    return found ? slot_handle(assets, slot) : (Handle){0};
}

const char *assets_name(const Assets *assets, Handle handle) {
    return assets_entry(assets, handle) ? assets->slots.items[handle.slot].request.path : "(freed)";
}

bool assets_explain(const Assets *assets, Handle handle, Error *err) {
    const AssetSlot *whole = whole_of(assets, handle);
    if (!whole) return error_set(err, "the asset was made in memory, and has been freed");
    const AssetRequest *request = &assets->slots.items[handle.slot].request;
    error_set(err, "%s '%s' has been released", request->kind->name, request->path);
    if (whole->hold) return error_append(err, ": its file no longer has it");
    if (whole->problem) return error_append(err, ", and cannot load again: %s", whole->problem);
    return error_append(err, ": no mount holds its file");
}

uint64_t assets_identify(const Assets *assets, Handle handle, uint64_t sum) {
    const AssetSlot *whole = whole_of(assets, handle);
    const char *name = assets_name(assets, handle);
    int variant = whole ? whole->request.variant : 0;
    return checksum_add(CHECKSUM_VALUE(sum, variant), name, strlen(name));
}

AssetHold *assets_hold(const Assets *assets, Handle handle) {
    const AssetSlot *whole = whole_of(assets, handle);
    bool has_one = whole && slot_is_loaded(assets, handle.slot) && whole->hold != &no_hold;
    return has_one ? asset_hold_share(whole->hold) : NULL;
}

void *assets_edit(Assets *assets, Handle handle, const AssetKind *kind) {
    const void *data = assets_data(assets, handle, kind);
    if (!data || assets->table.entries[handle.slot].edited) return (void *)data;
    void *copy = kind->copy(data, assets->region);
    if (!copy) return NULL;
    set_data(assets, handle.slot, copy, assets_revision(assets, handle));
    assets->table.entries[handle.slot].edited = true;
    AssetSlot *slot = &assets->slots.items[handle.slot];
    if (slot->made && !slot->whole && kind->copies_all) { // Nothing can want the original again.
        slot->hold = (AssetHold *)&no_hold;
        region_unpin(assets->region, slot->hold_pin);
    }
    return copy;
}

void assets_touch(Assets *assets, Handle handle) {
    if (assets_entry(assets, handle))
        assets->table.revision = assets->table.entries[handle.slot].revision = assets_stamp(assets);
}

// The scope of the first mount that served one of the asset's files.
static const char *scope_of(const Assets *assets, const AssetSlot *slot) {
    if (slot->made) return "made";
    ARRAY_EACH (const AssetInput, input, &slot_inputs(slot)->list) {
        const char *scope = paks_mount_info(assets->paks, input->source).scope;
        if (scope) return scope;
    }
    return PAKS_DEFAULT_SCOPE;
}

bool assets_next(const Assets *assets, uint32_t *cursor, AssetInfo *out) {
    while (*cursor < assets->table.count) {
        uint32_t index = (*cursor)++;
        const AssetSlot *slot = &assets->slots.items[index];
        if (!slot->request.kind || slot->whole) continue;
        *out = (AssetInfo){
            .handle = slot_handle(assets, index),
            .name = slot->request.path,
            .kind = slot->request.kind->name,
            .scope = scope_of(assets, slot),
            .variant = slot->request.variant,
            .revision = slot->version,
            .bytes = slot->bytes,
            .loaded = slot->hold != NULL,
            .problem = slot->problem,
        };
        return true;
    }
    return false;
}
