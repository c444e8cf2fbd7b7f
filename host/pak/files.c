// Finding, reading and listing files through the mounts.
#include "pak/mounts.h"

#include "core/nearest.h"
#include "pak/mount_change.h"
#include "platform/listing.h"
#include "platform/preload.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// Past this many files below one folder, the search for a misplaced name is not worth its time.
enum { MOST_NAMES_SEARCHED = 20000 };

static void enter(const Paks *paks) { os_monitor_enter(paks->shared->monitor); }
static void leave(const Paks *paks) { os_monitor_leave(paks->shared->monitor); }

// Both parts are normal. False if the result would be too long.
static bool concatenate(const char *folder, const char *name, size_t length,
                        char out[PAK_PATH_MAX]) {
    size_t start = strlen(folder);
    if (start + length + 1 > PAK_PATH_MAX - (start > 0)) return false;
    memcpy(out, folder, start);
    if (start > 0 && length > 0) out[start++] = '/';
    memcpy(out + start, name, length);
    out[start + length] = 0;
    return true;
}

// A mod keeps some names to itself or leaves them to the game, and a stand-in shows only its list.
static bool shows(const Mount *mount, const char *rest) {
    if (mount->info.tier == TIER_MOD)
        return strcmp(rest, "mod.lua") != 0 && strcmp(rest, "mod.json") != 0 &&
               strcasecmp(rest, "game.json") != 0 &&
               (mount->replaces_main || strcasecmp(rest, mount->paks->main_script) != 0);
    if (!mount->stand_in) return true;
    ARRAY_EACH (const char *const, file, &mount->stand_in->files.names)
        if (pak_path_below(*file, rest) || pak_path_below(rest, *file)) return true;
    return false;
}

static bool name_in_source(const Mount *mount, const char *name, char out[PAK_PATH_MAX]) {
    const char *rest = pak_path_below(mount->info.at, name);
    return rest && shows(mount, rest) && concatenate(mount->root, rest, strlen(rest), out);
}

// Looks in the lowest `count` mounts.
static bool find_kind(const Paks *paks, size_t count, const char *name, OsFileKind kind,
                      Found *found) {
    for (size_t i = count; i-- > 0;) {
        found->mount = paks->mounts.items[found->place = i];
        if (!name_in_source(found->mount, name, found->name)) continue;
        if (kind == OS_FOLDER) {
            if (source_has_folder(found->mount->source, found->name)) return true;
        } else {
            found->file = source_find(found->mount->source, found->name);
            if (found->file.kind == kind) return true;
        }
    }
    return false;
}

bool paks_find_file(const Paks *paks, const char *name, Found *found) {
    return find_kind(paks, paks->mounts.count, name, OS_FILE, found);
}

// Moves on to the file below, if a mod serves this one and there is another.
static bool find_below(const Paks *paks, const char *name, Found *found) {
    Found below;
    if (found->mount->info.tier != TIER_MOD ||
        !find_kind(paks, found->place, name, OS_FILE, &below))
        return false;
    *found = below;
    return true;
}

static bool find_at_depth(const Paks *paks, const char *name, int depth, Found *found) {
    if (!paks_find_file(paks, name, found)) return false;
    while (depth-- > 0 && find_below(paks, name, found)) continue;
    return true;
}

bool paks_find_folder(const Paks *paks, const char *name, Found *found) {
    return find_kind(paks, paks->mounts.count, name, OS_FOLDER, found);
}

static const Override *find_override(const Paks *paks, const char *name) {
    uint32_t place;
    return name_map_get(&paks->override_places, name, &place) ? &paks->overrides.items[place]
                                                              : NULL;
}

static void tell_of_miss(const Paks *paks, const char *name) {
    if (paks->observer) paks->observer(paks->observer_context, name, (Bytes){0});
}

// An override that no mount has a file for counts as the game's.
static bool find_server(const Paks *paks, const char *given, Handle *server) {
    char name[PAK_PATH_MAX];
    Error unused;
    *server = (Handle){0};
    if (!pak_path_normalize(given, name, &unused)) return false;
    enter(paks);
    const Override *override = find_override(paks, name);
    Found found;
    bool mounted = paks_find_file(paks, name, &found), has = override ? !override->hides : mounted;
    if (has) *server = mounted ? found.mount->handle : paks->game;
    if (!has) tell_of_miss(paks, name);
    leave(paks);
    return has;
}

bool paks_has(const Paks *paks, const char *name) { return find_server(paks, name, &(Handle){0}); }

bool paks_has_either_case(const Paks *paks, char *name) {
    if (paks_has(paks, name)) return true;
    char upper[PAK_PATH_MAX];
    if (snprintf(upper, sizeof upper, "%s", name) >= PAK_PATH_MAX) return false;
    char *extension = strrchr(pak_path_base(upper), '.');
    if (!extension || !pak_path_raise(extension) || !paks_has(paks, upper)) return false;
    memcpy(name, upper, strlen(upper) + 1);
    return true;
}

Handle paks_source(const Paks *paks, const char *name) {
    Handle server;
    find_server(paks, name, &server);
    return server;
}

void paks_note_change(const Paks *paks, MountChange *change) {
    size_t count = paks->mounts.count;
    uint64_t steps = paks->revision - change->revision;
    bool came = steps == 1 && count == change->count + 1;
    *change =
        (MountChange){paks->revision, count, came || (steps > 0 && count + steps == change->count)};
    ARRAY_EACH (Mount *const, mount, &paks->mounts)
        if (came && (*mount)->handle.generation == paks->mounts_made)
            change->added = (*mount)->handle;
    // A restore can bring back an old mount.
    if (came && handle_is_none(change->added)) change->is_simple = false;
}

bool paks_may_have_moved(const Paks *paks, const MountChange *change, const char *name,
                         Handle source) {
    if (!change->is_simple) return true;
    if (handle_is_none(change->added))
        return !handle_is_none(source) && !paks_is_mounted(paks, source);
    const Mount *mount = paks_find_mount(paks, change->added);
    char inner[PAK_PATH_MAX];
    return name_in_source(mount, name, inner) && source_find(mount->source, inner).kind == OS_FILE;
}

bool paks_has_folder(const Paks *paks, const char *given) {
    char name[PAK_PATH_MAX];
    Error unused;
    if (!pak_path_normalize(given, name, &unused)) return false;
    enter(paks);
    Found found;
    bool has = paks_find_folder(paks, name, &found);
    ARRAY_EACH (Mount *const, mount, &paks->mounts)
        has = has || pak_path_below(name, (*mount)->info.at);
    ARRAY_EACH (const Override, override, &paks->overrides) {
        const char *rest = pak_path_below(name, override->name);
        has = has || (rest && *rest && !override->hides);
    }
    leave(paks);
    return has;
}

float paks_preload(const Paks *paks, const char *name) {
    char normal[PAK_PATH_MAX];
    Found found;
    if (!pak_path_normalize(name, normal, &(Error){0}) || !paks_find_file(paks, normal, &found))
        return 1;
    const Archive *archive = found.mount->source->archive;
    const char *path = found.mount->info.real_path;
    uint64_t offset, size;
    return archive && path && archive_own_block(archive, found.file.index, &offset, &size)
               ? os_preload(path, offset, size)
               : 1;
}

bool paks_real_path(const Paks *paks, const char *given, char out[OS_PATH_MAX]) {
    char name[PAK_PATH_MAX];
    Error unused;
    if (!pak_path_normalize(given, name, &unused)) return false;
    enter(paks);
    Found found;
    bool ok = paks_find_file(paks, name, &found) && found.mount->source->folder &&
              os_join_path(found.mount->source->folder, found.name, out, &unused);
    leave(paks);
    return ok;
}

static bool blame(const Paks *paks, Handle server, const char *name, bool in_archive, Error *err) {
    enter(paks);
    const Mount *mount = paks_find_mount(paks, server);
    error_prefix(err, "%s", mount && in_archive ? mount->info.path : name);
    leave(paks);
    return false;
}

bool paks_fall_back(const Paks *paks, const char *given, int depth, const Error *why) {
    char name[PAK_PATH_MAX];
    if (!pak_path_normalize(given, name, &(Error){0})) return false;
    enter(paks);
    Found found;
    Mount *mod = find_at_depth(paks, name, depth, &found) ? found.mount : NULL;
    bool can = mod && !find_override(paks, name) && find_below(paks, name, &found);
    if (can && why && !mod->mod.problem.message[0]) {
        error_set(&mod->mod.problem, "its %s is not used: %s", name, why->message);
        paks_log_problem(mod);
    }
    leave(paks);
    return can;
}

bool paks_can_fall_back(const Paks *paks, const char *name, int depth) {
    return paks_fall_back(paks, name, depth, NULL);
}

// Is called inside the monitor, and leaves it.
static bool read_and_leave(const Paks *paks, const char *name, int depth, Buffer *out, Error *err) {
    const Override *override = find_override(paks, name);
    if (override && !override->hides) {
        buffer_append(out, override->bytes.data, override->bytes.size);
        leave(paks);
        return !out->failed || error_set(err, "%s: out of memory", name);
    }
    Found found;
    if (override || !find_at_depth(paks, name, depth, &found)) {
        tell_of_miss(paks, name);
        leave(paks);
        return paks_explain_missing(paks, name, err);
    }
    Handle server = found.mount->handle;
    Source *source = found.mount->source;
    found.mount->mod.has_served = true;
    source->users++; // It stays open for this read, even if it is unmounted meanwhile.
    leave(paks);
    bool ok = source_read(source, found.name, found.file, out, err) ||
              blame(paks, server, name, source->archive != NULL, err);
    paks_release_source(paks, source);
    return ok;
}

bool paks_read(const Paks *paks, const char *name, Buffer *out, Error *err) {
    return paks_read_below(paks, name, 0, out, err);
}

bool paks_read_below(const Paks *paks, const char *given, int depth, Buffer *out, Error *err) {
    char name[PAK_PATH_MAX];
    if (!pak_path_normalize(given, name, err)) return false;
    size_t start = out->size;
    enter(paks);
    PakObserver *observer = paks->observer;
    void *context = paks->observer_context;
    for (; !read_and_leave(paks, name, depth, out, err); depth++) {
        if (out->failed || !paks_fall_back(paks, name, depth, err)) return false;
        enter(paks);
    }
    if (observer)
        observer(context, name,
                 (Bytes){(const uint8_t *)buffer_text(out) + start, out->size - start});
    return true;
}

void paks_observe_reads(Paks *paks, PakObserver *seen, void *context) {
    enter(paks);
    paks->observer = seen;
    paks->observer_context = context;
    leave(paks);
}

// Listing

typedef struct {
    const Paks *paks;
    const char *folder; // The one being listed.
    const char *base;   // The folder that the names being visited are relative to.
    bool deep;
    size_t most; // Names; 0 for no limit.
    OsListing *out;
    const Mount *mount; // The one being visited, or NULL.
} Collector;

static bool collect(void *context, const char *relative, size_t length, bool is_folder) {
    const Collector *collector = context;
    char name[PAK_PATH_MAX];
    if (!concatenate(collector->base, relative, length, name)) return true;
    const Mount *mount = collector->mount;
    if (mount && !shows(mount, pak_path_below(mount->info.at, name))) return true;
    const Override *override = is_folder ? NULL : find_override(collector->paks, name);
    if (override && override->hides) return true;
    if (collector->most && collector->out->names.count >= collector->most) return false;
    const char *listed = collector->deep ? name : pak_path_below(collector->folder, name);
    size_t size = collector->deep ? strlen(listed) : strcspn(listed, "/");
    const char *kept = arena_copy(&collector->out->storage, listed, size);
    return kept && ARRAY_PUSH(&collector->out->names, kept);
}

static bool collect_mount(Collector *collector, const Mount *mount, Error *err) {
    char inner[PAK_PATH_MAX];
    collector->mount = mount;
    if (name_in_source(mount, collector->folder, inner)) {
        collector->base = collector->folder;
        return source_list(mount->source, inner, collector->deep, collect, collector, err);
    }
    if (!pak_path_below(collector->folder, mount->info.at)) return true;
    collector->base = mount->info.at;
    if (collector->deep)
        return source_list(mount->source, mount->root, true, collect, collector, err);
    return collect(collector, "", 0, true) || error_out_of_memory(err);
}

static bool collect_all(Collector *collector, Error *err) {
    ARRAY_EACH (Mount *const, mount, &collector->paks->mounts)
        if (!collect_mount(collector, *mount, err)) return false;
    collector->base = "";
    collector->mount = NULL;
    ARRAY_EACH (const Override, override, &collector->paks->overrides) {
        const char *rest = pak_path_below(collector->folder, override->name);
        if (rest && *rest && !collect(collector, override->name, strlen(override->name), false))
            return error_out_of_memory(err);
    }
    return true;
}

static bool finish_listing(OsListing *listing, bool ok) {
    if (!ok) os_listing_free(listing);
    os_listing_sort(listing);
    return ok;
}

static bool list(const Paks *paks, const char *given, bool deep, size_t most, OsListing *out,
                 Error *err) {
    char folder[PAK_PATH_MAX];
    *out = (OsListing){0};
    if (!pak_path_normalize(given, folder, err)) return false;
    enter(paks);
    bool ok = collect_all(&(Collector){paks, folder, "", deep, most, out}, err);
    leave(paks);
    return finish_listing(out, ok);
}

bool paks_list(const Paks *paks, const char *folder, OsListing *out, Error *err) {
    return list(paks, folder, false, 0, out, err);
}

bool paks_list_files(const Paks *paks, const char *folder, OsListing *out, Error *err) {
    return list(paks, folder, true, 0, out, err);
}

bool paks_list_mount(const Paks *paks, Handle handle, OsListing *out, Error *err) {
    *out = (OsListing){0};
    enter(paks);
    const Mount *mount = paks_find_mount(paks, handle);
    bool ok = mount ? collect_mount(&(Collector){paks, "", "", true, 0, out}, mount, err)
                    : error_set(err, "the pak has been unmounted");
    leave(paks);
    return finish_listing(out, ok);
}

// Suggestions

// The name in `folder` that is `part`, or else is closest to it.
static bool correct_part(const Paks *paks, const char *folder, const char *part,
                         char out[PAK_PATH_MAX]) {
    OsListing listing;
    Error unused;
    if (!paks_list(paks, folder, &listing, &unused)) return false;
    Nearest nearest = nearest_to(part);
    const char *best = nearest.best;
    ARRAY_EACH (const char *, name, &listing.names) {
        nearest_offer(&nearest, *name);
        if (strcmp(*name, part) == 0) best = part;
    }
    os_listing_free(&listing);
    return *best && concatenate(folder, best, strlen(best), out);
}

// Corrects the name one part at a time, which lists only the folders on its way.
static bool correct_spelling(const Paks *paks, const char *name, char out[PAK_PATH_MAX]) {
    out[0] = 0;
    for (const char *rest = name; *rest;) {
        char folder[PAK_PATH_MAX], part[PAK_PATH_MAX];
        size_t length = strcspn(rest, "/");
        snprintf(part, sizeof part, "%.*s", (int)length, rest);
        snprintf(folder, sizeof folder, "%s", out);
        if (!correct_part(paks, folder, part, out)) return false;
        rest += length + (rest[length] != 0);
    }
    return paks_has(paks, out);
}

// Finds a file of the same last part in another folder.
static bool correct_folder(const Paks *paks, const char *name, char out[PAK_PATH_MAX]) {
    OsListing listing;
    Error unused;
    if (!list(paks, "", true, MOST_NAMES_SEARCHED, &listing, &unused)) return false;
    out[0] = 0;
    for (size_t i = 0; i < listing.names.count && !*out; i++)
        if (strcasecmp(pak_path_base(listing.names.items[i]), pak_path_base(name)) == 0)
            snprintf(out, PAK_PATH_MAX, "%s", listing.names.items[i]);
    os_listing_free(&listing);
    return *out;
}

static bool explain_in_a_source(const Paks *paks, const char *name, Error *err) {
    char inner[PAK_PATH_MAX];
    bool explained = false;
    enter(paks);
    for (size_t i = paks->mounts.count; i-- > 0 && !explained;)
        explained = name_in_source(paks->mounts.items[i], name, inner) &&
                    source_explain_missing(paks->mounts.items[i]->source, inner, err);
    leave(paks);
    return explained;
}

bool paks_explain_missing(const Paks *paks, const char *given, Error *err) {
    char name[PAK_PATH_MAX], meant[PAK_PATH_MAX];
    if (!pak_path_normalize(given, name, err)) return false;
    if (!*name) return error_set(err, "'%s' is not the name of a file", given);
    if (paks_has_folder(paks, name)) return error_set(err, "%s: it is a folder, not a file", name);
    enter(paks);
    Found found;
    bool is_link = find_kind(paks, paks->mounts.count, name, OS_LINK, &found);
    leave(paks);
    if (is_link)
        return error_set(err, "%s: a symbolic link leads outside the game, which takes --trust",
                         name);
    error_set(err, "%s: no such file", name);
    if (explain_in_a_source(paks, name, err)) return false;
    if (!correct_spelling(paks, name, meant) && !correct_folder(paks, name, meant)) return false;
    error_append(err, "; did you mean '%s'?", meant);
    return strcasecmp(name, meant) == 0 && error_append(err, " Case matters.");
}
