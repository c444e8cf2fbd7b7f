// Bare names, and the names of kinds.
#include "assets/internal.h"

#include "core/nearest.h"
#include "core/text.h"

enum { MAX_EXTENSIONS = 16 };

static bool same_meaning(const BareName *meaning, const AssetRequest *request, Handle target) {
    if (!handle_equal(meaning->target, target)) return false;
    return !handle_is_none(target) || (meaning->request.optional == request->optional &&
                                       strcmp(meaning->request.path, request->path) == 0);
}

bool names_declare(Assets *assets, const char *name, const AssetRequest *request, Handle target,
                   Error *err) {
    AssetNames *names = &assets->names;
    char key[ASSET_KEY_MAX];
    const char *name_in_key = asset_key(&(AssetRequest){request->kind, name}, key);
    if (!name_in_key) return error_set(err, "the name '%.60s...' is too long", name);
    if (names->meanings.count == ASSETS_MAX_NAMES)
        return error_set(err, "there are more bare names than the limit of %u", ASSETS_MAX_NAMES);
    BareName meaning = {.request = *request, .target = target};
    if (request->path) meaning.request.path = name_map_put(&names->paths, request->path, 0);
    if ((request->path && !meaning.request.path) ||
        !ARRAY_RESERVE(&names->meanings, names->meanings.count + 1))
        return error_out_of_memory(err);

    // A meaning that the name has had before moves to the front, so loading again adds nothing.
    uint32_t newest;
    if (name_map_get(&names->newest, key, &newest)) meaning.older = newest + 1;
    uint32_t *link = &meaning.older;
    while (*link && !same_meaning(&names->meanings.items[*link - 1], request, target))
        link = &names->meanings.items[*link - 1].older;
    uint32_t index = *link ? *link - 1 : (uint32_t)names->meanings.count;
    const char *stored = name_map_put(&names->newest, key, index);
    if (!stored) return error_out_of_memory(err);
    if (*link)
        *link = names->meanings.items[index].older;
    else
        names->meanings.count++;
    meaning.name = stored + (name_in_key - key);
    names->meanings.items[index] = meaning;
    return true;
}

bool names_publish(Assets *assets, uint32_t index, Error *err) {
    AssetSlot *slot = &assets->slots.items[index];
    ARRAY_EACH (AssetPublication, publication, &slot->hold->publications) {
        Handle target = *publication->target;
        const AssetEntry *entry = assets_entry(assets, target);
        if (entry &&
            !names_declare(assets, publication->name, &(AssetRequest){entry->kind}, target, err))
            return false;
    }
    if (!asset_kind_is_custom(slot->request.kind)) return true;
    assets->names.custom_stale = true;
    if (!slot->listed && !ARRAY_PUSH(&assets->names.custom_assets, slot_handle(assets, index)))
        return error_out_of_memory(err);
    slot->listed = true;
    return true;
}

static bool is_available(const Assets *assets, const BareName *meaning) {
    uint32_t slot = meaning->target.slot;
    if (handle_is_none(meaning->target))
        return (slot_find(assets, &meaning->request, &slot) && slot_is_loaded(assets, slot)) ||
               asset_is_present(assets->paks, &meaning->request);
    if (!assets_entry(assets, meaning->target)) return false;
    const AssetSlot *whole = &assets->slots.items[slot_whole(assets, slot)];
    return whole->hold ? slot_is_loaded(assets, slot)
                       : asset_is_present(assets->paks, &whole->request);
}

const BareName *names_find(const Assets *assets, const AssetKind *kind, const char *name) {
    const AssetNames *names = &assets->names;
    char key[ASSET_KEY_MAX];
    uint32_t newest;
    if (names->meanings.count == 0 || !asset_key(&(AssetRequest){kind, name}, key) ||
        !name_map_get(&names->newest, key, &newest))
        return NULL;
    const BareName *first = &names->meanings.items[newest];
    if (!first->older) return first;
    for (uint32_t at = newest + 1; at; at = names->meanings.items[at - 1].older)
        if (is_available(assets, &names->meanings.items[at - 1]))
            return &names->meanings.items[at - 1];
    return first;
}

// The built-in kinds and then the registered ones. NULL after the last.
static const AssetKind *next_kind(const Assets *assets, size_t *cursor) {
    size_t built_in = 0;
    while (asset_kinds[built_in]) built_in++;
    size_t at = (*cursor)++;
    if (at < built_in) return asset_kinds[at];
    at -= built_in;
    return at < assets->custom_kinds.count ? assets->custom_kinds.items[at].kind : NULL;
}

bool assets_has(const Assets *assets, const char *name) {
    size_t cursor = 0;
    for (const AssetKind *kind; (kind = next_kind(assets, &cursor));) {
        const BareName *meaning = names_find(assets, kind, name);
        if (meaning && is_available(assets, meaning)) return true;
    }
    return paks_has(assets->paks, name);
}

bool names_explain(const Assets *assets, const AssetKind *kind, const char *name, Error *err) {
    Nearest nearest = nearest_to(name);
    const AssetKind *other = NULL;
    ARRAY_EACH (const BareName, meaning, &assets->names.meanings) {
        if (meaning->request.kind == kind)
            nearest_offer(&nearest, meaning->name);
        else if (strcmp(meaning->name, name) == 0)
            other = meaning->request.kind;
    }
    if (other) return error_set(err, "'%s' is a %s, not a %s", name, other->name, kind->name);
    bool is_path = strchr(name, '.') || strchr(name, '/');
    char path[PAK_PATH_MAX], found[PAK_PATH_MAX];
    AssetKind described = names_describe_kind(assets, kind);
    if (pak_path_normalize(name, path, err) && asset_locate(assets->paks, &described, path, found))
        return error_set(err, "no %s is called '%s'; did you mean '%s'?", kind->name, name, found);
    if (is_path && !nearest.best[0]) return paks_explain_missing(assets->paks, name, err);
    error_set(err, "no %s is called '%s'", kind->name, name);
    if (nearest.best[0]) return nearest_suggest(&nearest, err);
    return error_append(err, ": no loaded manifest lists it, and no file has that name");
}

// Kinds

static bool goes_by(const AssetKind *kind, const char *name) {
    const char *names[] = {kind->name, kind->manifest_name, kind->metadata_type};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && strcmp(names[i], name) == 0) return true;
    return false;
}

const AssetKind *assets_find_kind(const Assets *assets, const char *name, Error *err) {
    size_t cursor = 0;
    for (const AssetKind *kind; (kind = next_kind(assets, &cursor));)
        if (kind->decode && goes_by(kind, name)) return kind;
    Nearest nearest = nearest_to(name);
    cursor = 0;
    for (const AssetKind *kind; (kind = next_kind(assets, &cursor));) {
        if (!kind->decode) continue;
        nearest_offer(&nearest, kind->name);
        if (kind->manifest_name) nearest_offer(&nearest, kind->manifest_name);
        if (kind->metadata_type) nearest_offer(&nearest, kind->metadata_type);
    }
    error_set(err, "unknown kind '%s'", name);
    if (nearest.best[0])
        nearest_suggest(&nearest, err);
    else
        error_append(err, "; a game adds its own with ghost.assets.register_kind");
    return NULL;
}

static void *decode_custom(AssetLoad *load, Error *err) {
    Bytes *bytes = asset_alloc(load, 1, sizeof *bytes, err);
    if (bytes) *bytes = load->bytes;
    asset_keep(load, load->bytes);
    return bytes;
}

bool asset_kind_is_custom(const AssetKind *kind) { return kind->decode == decode_custom; }

static bool check_kind_name(const char *name, Error *err) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (length == 0 || length > ASSET_KIND_NAME_MAX || name[length])
        return error_set(err, "a kind's name is 1 to %d letters, digits, '_' and '-'; got '%.60s'",
                         ASSET_KIND_NAME_MAX, name);
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++)
        if (goes_by(*kind, name))
            return error_set(err, "the kind '%s' is built in; choose another name", name);
    return true;
}

// Workers and snapshots point at kinds, so a kind lasts as long as the store.
static const AssetKind *find_or_add_kind(AssetStore *store, const char *name, Error *err) {
    ARRAY_EACH (AssetKind *, kind, &store->custom_kinds)
        if (strcmp((*kind)->name, name) == 0) return *kind;
    if (store->custom_kinds.count == ASSETS_MAX_CUSTOM_KINDS)
        return NULL_WITH_ERROR(err, "there are more kinds than the limit of %d",
                               ASSETS_MAX_CUSTOM_KINDS);
    size_t size = strlen(name) + 1;
    AssetKind *kind = malloc(sizeof *kind + size);
    if (!kind || !ARRAY_PUSH(&store->custom_kinds, kind)) {
        free(kind);
        return NULL_OUT_OF_MEMORY(err);
    }
    *kind = (AssetKind){.name = memcpy(kind + 1, name, size), .decode = decode_custom};
    return kind;
}

static CustomKind *find_custom(const Assets *assets, const AssetKind *kind) {
    ARRAY_EACH (CustomKind, custom, &assets->custom_kinds)
        if (custom->kind == kind) return custom;
    return NULL;
}

AssetKind names_describe_kind(const Assets *assets, const AssetKind *kind) {
    AssetKind described = *kind;
    const CustomKind *custom = find_custom(assets, kind);
    if (custom) described.extensions = custom->extensions;
    return described;
}

static bool set_extensions(CustomKind *custom, const char *const *extensions, Error *err) {
    size_t count = 0;
    for (; extensions[count]; count++)
        if (extensions[count][0] != '.' || strchr(extensions[count], '/'))
            return error_set(err, "an extension is written like '.lvl'; got '%s'",
                             extensions[count]);
    if (count > MAX_EXTENSIONS)
        return error_set(err, "more extensions than the limit of %d", MAX_EXTENSIONS);
    arena_free(&custom->texts);
    const char **copies = arena_alloc(&custom->texts, count + 1, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = arena_text(&custom->texts, extensions[i]);
        if (!copies[i]) copies = NULL;
    }
    custom->extensions = copies;
    return copies || error_out_of_memory(err);
}

const AssetKind *assets_register_kind(Assets *assets, const char *name,
                                      const char *const *extensions, Error *err) {
    const AssetKind *kind =
        check_kind_name(name, err) ? find_or_add_kind(assets->store, name, err) : NULL;
    if (!kind) return NULL;
    bool is_new = !find_custom(assets, kind);
    if (is_new && !ARRAY_PUSH(&assets->custom_kinds, (CustomKind){kind}))
        return NULL_OUT_OF_MEMORY(err);
    if (set_extensions(find_custom(assets, kind), extensions, err))
        return manifest_resume(assets, err) ? kind : NULL;
    assets->custom_kinds.count -= is_new;
    return NULL;
}

bool assets_next_custom(const Assets *assets, size_t *cursor, Handle *out) {
    if (*cursor >= assets->names.custom_assets.count) return false;
    *out = assets->names.custom_assets.items[(*cursor)++];
    return true;
}
