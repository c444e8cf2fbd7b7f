// An asset's life: loaded, asked for, reloaded, released, and brought back.
#include "assets/internal.h"

#include "core/checksum.h"
#include "core/text.h"

enum { MAX_REFERENCE_DEPTH = 8 };

// Loading

// Marks a loaded asset, and all that it refers to, as held by this simulation.
static bool ask(Assets *assets, uint32_t slot, Error *err);

// Loads what the hold refers to. If one fails, its files join `inputs`: mending them is a reason
// to try again.
static bool load_references(Assets *assets, const AssetHold *hold, bool asked, AssetInputs *inputs,
                            Error *err) {
    if (assets->depth == MAX_REFERENCE_DEPTH)
        return error_set(err, "assets refer to each other deeper than the limit of %d",
                         MAX_REFERENCE_DEPTH);
    bool ok = true;
    assets->depth++;
    ARRAY_EACH (AssetLink, link, &hold->links) {
        uint32_t slot;
        if (link->part) continue;
        ok = assets_fetch(assets, &link->request, &slot, err) && (!asked || ask(assets, slot, err));
        if (!ok) {
            if (inputs) asset_inputs_add(inputs, assets->paks, link->request.path, false);
            break;
        }
        // The audio thread may be reading data that is in use already.
        if (handle_is_none(*link->out)) *link->out = slot_handle(assets, slot);
    }
    assets->depth--;
    return ok;
}

// Of what an asset was decoded from, and of the loaded assets that it may have been fitted to.
static uint64_t digest_of(Assets *assets, const AssetHold *hold) {
    uint64_t sum = hold->digest;
    uint32_t slot;
    ARRAY_EACH (const AssetLink, link, &hold->links)
        if (!link->part && slot_find(assets, &link->request, &slot) &&
            assets->slots.items[slot].hold)
            sum = CHECKSUM_VALUE(sum, assets->slots.items[slot].hold->digest);
    return sum;
}

static bool ask(Assets *assets, uint32_t slot, Error *err) {
    if (assets->slots.items[slot].version > 0) return true;
    assets->slots.items[slot].version = 1;
    if (load_references(assets, assets->slots.items[slot].hold, true, NULL, err) &&
        names_publish(assets, slot, err)) {
        assets->slots.items[slot].digest = digest_of(assets, assets->slots.items[slot].hold);
        return true;
    }
    assets->slots.items[slot].version = 0;
    return error_prefix(err, "%s", assets->slots.items[slot].request.path);
}

static void destroy_attempt(Shared *shared) {
    asset_inputs_free(&((AssetAttempt *)shared)->inputs);
    free(shared);
}

// Keeps, in the slot, what an attempt to decode it looked at and how it failed.
static bool note_attempt(Assets *assets, uint32_t slot, Decoded *decoded, const char *problem) {
    AssetAttempt *attempt = calloc(1, sizeof *attempt);
    if (!attempt) return false;
    shared_start(&attempt->shared, destroy_attempt);
    attempt->inputs = decoded->inputs;
    decoded->inputs = (AssetInputs){0};
    if (problem) attempt->problem = arena_text(&attempt->inputs.names, problem);
    bool ok = slot_set_attempt(assets, slot, attempt);
    shared_drop(&attempt->shared);
    return ok;
}

bool assets_install(Assets *assets, const AssetRequest *request, Decoded *decoded, uint32_t *slot,
                    Error *err) {
    bool known = slot_find(assets, request, slot);
    bool asked = known && assets->slots.items[*slot].version > 0;
    bool ok = decoded->hold && load_references(assets, decoded->hold, asked, &decoded->inputs, err);
    if (ok) known = slot_find_or_add(assets, request, slot, err);
    // A file that was saved unchanged leaves the asset as it is, with what the game did to it.
    bool is_same =
        ok && asked && assets->slots.items[*slot].digest == digest_of(assets, decoded->hold);
    bool stays = is_same && slot_is_loaded(assets, *slot);
    if (ok && !stays && (!known || !slot_fill(assets, *slot, decoded->hold, err))) {
        ok = false;
        // It may not fit what it refers to, and either may be mended.
        ARRAY_EACH (const AssetLink, link, &decoded->hold->links)
            if (!link->part)
                asset_inputs_add(&decoded->inputs, assets->paks, link->request.path, false);
    }
    if (!ok && decoded->hold && !text_starts_with(err->message, request->path))
        error_prefix(err, "%s", request->path);
    if (known && !note_attempt(assets, *slot, decoded, ok ? NULL : err->message) && ok)
        ok = error_out_of_memory(err);
    decoded_free(decoded);
    if (!ok || stays) return ok;
    LOG(assets->log, LOG_DEBUG, "assets", "loaded %s '%s'", request->kind->name, request->path);
    const char *warning = assets->slots.items[*slot].hold->warning;
    if (warning) LOG(assets->log, LOG_WARN, "assets", "%s", warning);
    if (!asked) return true;
    assets->slots.items[*slot].version += !is_same;
    assets->slots.items[*slot].digest = digest_of(assets, assets->slots.items[*slot].hold);
    return names_publish(assets, *slot, err);
}

// The request is a copy, as slots move when others are added.
static bool decode_now(Assets *assets, AssetRequest request, uint32_t *slot, Error *err) {
    Decoded decoded;
    asset_decode(assets->paks, &request, &decoded, err);
    return assets_install(assets, &request, &decoded, slot, err);
}

bool assets_fetch(Assets *assets, const AssetRequest *request, uint32_t *slot, Error *err) {
    if (slot_find(assets, request, slot) && slot_is_loaded(assets, *slot)) return true;
    return decode_now(assets, *request, slot, err);
}

bool assets_revive(Assets *assets, Handle handle) {
    const AssetEntry *entry = assets_entry(assets, handle);
    if (!entry || entry->data) return entry != NULL;
    uint32_t slot = slot_whole(assets, handle.slot);
    Error err;
    if (assets->slots.items[slot].retry &&
        !decode_now(assets, assets->slots.items[slot].request, &slot, &err))
        LOG(assets->log, LOG_WARN, "assets", "%s", err.message);
    return slot_is_loaded(assets, handle.slot);
}

static bool load_published(Assets *assets, Handle target, Handle *out, Error *err) {
    if (!assets_entry(assets, target)) return assets_explain(assets, target, err);
    uint32_t whole = slot_whole(assets, target.slot);
    AssetRequest request = assets->slots.items[whole].request;
    if (!slot_is_loaded(assets, whole) && asset_is_present(assets->paks, &request) &&
        !decode_now(assets, request, &whole, err))
        return false;
    if (!slot_is_loaded(assets, target.slot)) return assets_explain(assets, target, err);
    *out = target;
    return ask(assets, whole, err);
}

// A folder stands for its metadata.json. Changes `path` only if there is one.
static bool find_metadata(const Assets *assets, const AssetKind *kind, char path[PAK_PATH_MAX]) {
    char inside[PAK_PATH_MAX];
    if (!kind->metadata_type || !pak_path_join(path, "metadata.json", inside, &(Error){0}) ||
        !paks_has_either_case(assets->paks, inside))
        return false;
    memcpy(path, inside, strlen(inside) + 1);
    return true;
}

// For a name that is no bare name and no file.
static bool load_unknown(Assets *assets, const AssetKind *kind, const char *name, Handle *out,
                         Error *err) {
    const BareName *any = strpbrk(name, "./") ? NULL : names_find(assets, kind, ASSET_ANY_NAME);
    if (any && assets_revive(assets, any->target))
        return load_published(assets, any->target, out, err);
    return names_explain(assets, kind, name, err);
}

bool assets_load(Assets *assets, const AssetKind *kind, const char *name, int variant, Handle *out,
                 Error *err) {
    const BareName *bare = names_find(assets, kind, name);
    if (bare && !handle_is_none(bare->target))
        return load_published(assets, bare->target, out, err);
    char path[PAK_PATH_MAX];
    if (!bare && !pak_path_normalize(name, path, err)) return false;
    AssetRequest request = bare ? bare->request : (AssetRequest){kind, path};
    request.variant = variant ? variant : kind->default_variant;

    uint32_t slot;
    bool known = slot_find(assets, &request, &slot);
    if (!known || !slot_is_loaded(assets, slot)) {
        if (!asset_is_present(assets->paks, &request) &&
            (bare || !find_metadata(assets, kind, path)))
            return known && (bare || assets->slots.items[slot].version > 0)
                       ? assets_explain(assets, slot_handle(assets, slot), err)
                   : bare ? paks_explain_missing(assets->paks, request.path, err)
                          : load_unknown(assets, kind, name, out, err);
        if (!assets_fetch(assets, &request, &slot, err)) return false;
    }
    *out = slot_handle(assets, slot);
    return ask(assets, slot, err);
}

// Made assets

static bool install_made(Assets *assets, const AssetKind *kind, AssetHold *hold, Handle *out,
                         Error *err) {
    if (hold->bytes > ASSETS_MAX_MADE_BYTES - assets->made_bytes)
        return error_set(err, "made assets would take more than the limit of %zu MiB; free some",
                         ASSETS_MAX_MADE_BYTES >> 20);
    uint32_t slot;
    if (!load_references(assets, hold, true, NULL, err) || !slot_add_made(assets, kind, &slot, err))
        return false;
    if (!slot_fill(assets, slot, hold, err)) {
        slot_free_made(assets, slot);
        return false;
    }
    *out = slot_handle(assets, slot);
    return true;
}

bool assets_make(Assets *assets, const AssetKind *kind, AssetDecode *build, const void *context,
                 Handle *out, Error *err) {
    AssetHold *hold = asset_build(assets->paks, kind, build, context, err);
    bool ok = hold && install_made(assets, kind, hold, out, err);
    asset_hold_drop(hold);
    return ok;
}

bool assets_free(Assets *assets, Handle handle, Error *err) {
    if (!assets_entry(assets, handle)) return true;
    const AssetSlot *slot = &assets->slots.items[handle.slot];
    if (!slot->made)
        return error_set(err, "%s '%s' comes from a file: unmount its pak to free it",
                         slot->request.kind->name, slot->request.path);
    if (slot->whole)
        return error_set(err, "this %s is part of a %s: free that", slot->request.kind->name,
                         assets->slots.items[slot->whole - 1].request.kind->name);
    slot_free_made(assets, handle.slot);
    return true;
}

// Following the files

static bool depends_on(const AssetSlot *slot, const char *path, const Paks *paks) {
    ARRAY_EACH (const AssetInput, input, &slot_inputs(slot)->list) {
        if (!input->is_folder && strcmp(input->name, path) == 0) return true;
        if (input->is_folder && pak_path_below(input->name, path) &&
            asset_inputs_moved(slot_inputs(slot), paks))
            return true;
    }
    return false;
}

static bool refers_to_others(const AssetSlot *slot) {
    if (!slot->hold) return true;
    ARRAY_EACH (const AssetLink, link, &slot->hold->links)
        if (!link->part) return true;
    return false;
}

static bool reload_slot(Assets *assets, uint32_t index, Error *err) {
    AssetRequest request = assets->slots.items[index].request;
    uint32_t slot;
    if (decode_now(assets, request, &slot, err)) return true;
    // A tool may have written a sheet and its larger image together, and the image's turn is yet
    // to come. So what a file that decodes refers to is read afresh before the file is blamed.
    Decoded decoded = {0};
    if (request.kind->link && asset_decode(assets->paks, &request, &decoded, err)) {
        ARRAY_EACH (const AssetLink, link, &decoded.hold->links)
            if (!link->part) decode_now(assets, link->request, &slot, err);
        return assets_install(assets, &request, &decoded, &slot, err);
    }
    decoded_free(&decoded);
    return false;
}

bool assets_file_changed(Assets *assets, const char *name, int *reloaded, Error *err) {
    char path[PAK_PATH_MAX];
    if (!pak_path_normalize(name, path, err)) return false;
    assets->file_changes++;
    assets->store->file_changes++;
    // Chosen first, as reloading one asset may load another. A texture goes before its sheet.
    ARRAY(uint32_t) chosen = {0};
    bool ok = true;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; ok && i < assets->table.count; i++) {
            const AssetSlot *slot = &assets->slots.items[i];
            if ((slot->hold || slot->version > 0) && depends_on(slot, path, assets->paks) &&
                refers_to_others(slot) == pass)
                ok = ARRAY_PUSH(&chosen, i) || error_out_of_memory(err);
        }
    }
    Error later;
    ARRAY_EACH (uint32_t, slot, &chosen) {
        uint32_t before = assets->table.entries[*slot].revision;
        bool had_problem = assets->slots.items[*slot].problem;
        if (reload_slot(assets, *slot, ok ? err : &later))
            *reloaded += had_problem || assets->table.entries[*slot].revision != before;
        else
            ok = false;
    }
    ARRAY_FREE(&chosen);
    uint32_t unused;
    if (!name_map_get(&assets->names.manifests, path, &unused)) return ok;
    if (!assets_load_manifest(assets, path, NULL, ok ? err : &later)) return false;
    ++*reloaded;
    return ok;
}

static bool has_moved(const Assets *assets, const AssetInputs *inputs) {
    ARRAY_EACH (const AssetInput, input, &inputs->list)
        if (input->is_folder ||
            paks_may_have_moved(assets->paks, &assets->mount_change, input->name, input->source))
            return asset_inputs_moved(inputs, assets->paks);
    return false;
}

// An asset in use goes straight from one mount to the next. One that was released waits until it
// is used or the tick ends, which gives the game time to start loading it in the background.
void assets_mounts_changed(Assets *assets) {
    ARRAY(uint32_t) in_use = {0};
    paks_note_change(assets->paks, &assets->mount_change);
    for (uint32_t i = 0; i < assets->table.count; i++) {
        AssetSlot *slot = &assets->slots.items[i];
        bool matters = slot->hold || slot->version > 0;
        if (!matters || slot->made) continue;
        if (!slot->retry && !has_moved(assets, slot_inputs(slot))) continue;
        slot->retry = asset_is_present(assets->paks, &slot->request);
        assets->needs_settle |= slot->retry;
        // Should memory run out, the end of the tick brings it back instead.
        if (slot->retry && slot->hold && slot->version > 0) (void)ARRAY_PUSH(&in_use, i);
        slot_release(assets, i);
        if (!slot->retry) slot->problem = NULL;
    }
    ARRAY_EACH (uint32_t, slot, &in_use) assets_revive(assets, slot_handle(assets, *slot));
    ARRAY_FREE(&in_use);
}

void assets_settle(Assets *assets) {
    if (!assets->needs_settle) return;
    assets->needs_settle = false;
    for (uint32_t i = 0; i < assets->table.count; i++) {
        const AssetSlot *slot = &assets->slots.items[i];
        if (slot->retry && slot->version > 0 && slot->claims == 0)
            assets_revive(assets, slot_handle(assets, i));
    }
}

// Checking

const AssetKind *asset_kind_of_file(const char *name) {
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++)
        for (const char *const *claim = (*kind)->claims; claim && *claim; claim++)
            if (text_has_extension(name, *claim)) return *kind;
    return NULL;
}

bool assets_check_file(const Assets *assets, const char *name, Error *err) {
    const AssetKind *kind = asset_kind_of_file(name);
    if (!kind) return true;
    Assets *scratch = assets_create(assets->paks, assets->store->workers, assets->log, err);
    Handle handle;
    bool ok = scratch && assets_load(scratch, kind, name, 0, &handle, err);
    assets_destroy(scratch);
    return ok;
}
