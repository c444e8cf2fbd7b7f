// Mounting and unmounting.
#include "pak/mounts.h"

#include "core/text.h"

#include <stdio.h>

// Forced global: the VFS belongs to the process, and mounts a folder only once.
static bool exists;

Paks *paks_create(const PaksDesc *desc, Error *err) {
    if (exists) return NULL_WITH_ERROR(err, "only one set of mounts can exist at a time");
    Paks *paks = calloc(1, sizeof *paks);
    PaksShared *shared = calloc(1, sizeof *shared);
    OsMonitor *monitor = os_monitor_create();
    if ((paks && shared && monitor) || error_out_of_memory(err)) {
        exists = true;
        if (desc) paks->desc = *desc;
        paks->shared = shared;
        shared->monitor = monitor;
        snprintf(paks->main_script, sizeof paks->main_script, "main.lua");
        return paks;
    }
    if (monitor) os_monitor_destroy(monitor);
    free(shared);
    free(paks);
    return NULL;
}

void paks_destroy(Paks *paks) {
    if (!paks) return;
    while (paks->mounts.count > 0) paks_unmount(paks, paks_mount_at(paks, paks->mounts.count - 1));
    shared_drop(paks->retired);
    paks_clear_overrides(paks);
    exists = false;
    os_monitor_destroy(paks->shared->monitor);
    free(paks->shared);
    free(paks);
}

// Sources

static Source *use_source(Paks *paks, Source *source) {
    os_monitor_enter(paks->shared->monitor);
    source->users++;
    os_monitor_leave(paks->shared->monitor);
    return source;
}

void paks_release_source(const Paks *paks, Source *source) {
    os_monitor_enter(paks->shared->monitor);
    bool last = --source->users == 0, is_folder = !source->archive;
    if (last) {
        Source **link = &paks->shared->sources;
        while (*link != source) link = &(*link)->next;
        *link = source->next;
        if (is_folder) source_destroy(source); // Before the folder can be mounted again.
    }
    os_monitor_leave(paks->shared->monitor);
    if (last && !is_folder) source_destroy(source);
}

static Source *add_source(Paks *paks, Source *source) {
    if (!source) return NULL;
    os_monitor_enter(paks->shared->monitor);
    source->next = paks->shared->sources;
    paks->shared->sources = source;
    os_monitor_leave(paks->shared->monitor);
    return source;
}

static bool is_same_source(const Source *source, const char *path, const SourceOrigin *origin) {
    if (!origin) return source->folder && strcmp(source->folder, path) == 0;
    const SourceOrigin *its = &source->origin;
    return source->archive && its->parent == origin->parent && its->offset == origin->offset &&
           its->size == origin->size && memcmp(&its->keys, &origin->keys, sizeof its->keys) == 0 &&
           (origin->parent || archive_is_current(source->archive, path));
}

// An open source for a folder (with a NULL origin) or an unchanged archive, or NULL.
static Source *reuse_source(Paks *paks, const char *path, const SourceOrigin *origin) {
    os_monitor_enter(paks->shared->monitor);
    Source *source = paks->shared->sources;
    while (source && !is_same_source(source, path, origin)) source = source->next;
    if (source) source->users++;
    os_monitor_leave(paks->shared->monitor);
    return source;
}

// PhysFS mounts a folder only once, so mounts of one folder must share its source.
static Source *open_folder(Paks *paks, const char *path, Error *err) {
    Source *source = reuse_source(paks, path, NULL);
    if (source) return source;
    return add_source(paks, source_of_folder(path, paks->desc.trusted, ++paks->source_serial, err));
}

static Source *open_archive(const Mount *mount, ArchiveInput input, Error *err) {
    Paks *paks = mount->paks;
    Archive *archive = archive_open(input, &mount->origin.keys, err);
    Source *source = archive ? source_of_archive(archive, ++paks->source_serial, err) : NULL;
    if (source)
        source->origin = mount->origin;
    else
        error_prefix(err, "%s", mount->info.path);
    return add_source(paks, source);
}

static Source *open_real_archive(const Mount *mount, Error *err) {
    const SourceOrigin *origin = &mount->origin;
    ArchiveInput input;
    if (!archive_input_open(&input, mount->info.real_path, origin->offset, origin->size, err))
        return NULL;
    return open_archive(mount, input, err);
}

// Building a mount

static bool keep_text(Mount *mount, const char **field, const char *text, Error *err) {
    *field = arena_text(&mount->texts, text);
    return *field || error_out_of_memory(err);
}

// A key file is a real file when the mount is, and else one of the game's.
static bool add_public_key(const Paks *paks, const char *key, bool real, PakKeys *keys,
                           Error *err) {
    if (!pak_key_names_file(key)) return pak_keys_add_public(keys, text_bytes(key), err);
    Buffer text = {0};
    bool ok = (real ? os_read_file(key, &text, err) : paks_read(paks, key, &text, err)) &&
              (pak_keys_add_public(keys, buffer_bytes(&text), err) || error_prefix(err, "%s", key));
    buffer_free(&text);
    return ok;
}

static bool read_keys(const Paks *paks, const MountDesc *desc, bool real, PakKeys *keys,
                      Error *err) {
    const char *key = desc->key;
    if (key && !(pak_key_names_file(key) ? add_public_key(paks, key, real, keys, err)
                                         : pak_keys_add(keys, key, err)))
        return false;
    return !desc->public_key || add_public_key(paks, desc->public_key, real, keys, err);
}

static void destroy_mount(Shared *shared) {
    Mount *mount = (Mount *)shared;
    if (mount->source) paks_release_source(mount->paks, mount->source);
    arena_free(&mount->texts);
    free(mount);
}

static bool begin_mount(Paks *paks, const char *path, const MountDesc *desc, bool real, Mount **out,
                        Error *err) {
    static const MountDesc defaults;
    if (!desc) desc = &defaults;
    Mount *mount = *out = malloc(sizeof *mount);
    if (!mount) return error_out_of_memory(err);
    *mount = (Mount){.paks = paks, .root = "", .origin = {0, desc->offset, desc->size}};
    shared_start(&mount->shared, destroy_mount);
    mount->info.by_script = desc->by_script;
    mount->info.tier = desc->tier;
    mount->info.priority = desc->priority;
    mount->replaces_main = desc->replaces_main;
    if (paks->mounts.count == PAKS_MAX_MOUNTS)
        return error_set(err, "%s: the limit of %d mounts is reached", path, PAKS_MAX_MOUNTS);
    const char *scope = desc->scope ? desc->scope : PAKS_DEFAULT_SCOPE;
    if (!*scope) return error_set(err, "%s: the scope needs a name", path);
    const char *given_at = desc->at ? desc->at : "";
    char at[PAK_PATH_MAX];
    return pak_path_normalize(given_at + strspn(given_at, "/"), at, err) &&
           keep_text(mount, &mount->info.at, at, err) &&
           keep_text(mount, &mount->info.path, path, err) &&
           keep_text(mount, &mount->info.scope, scope, err) &&
           read_keys(paks, desc, real && !desc->keys_in_game, &mount->origin.keys, err);
}

static bool check_no_keys(const Mount *mount, Error *err) {
    return (!mount->origin.keys.has_public_key && !mount->origin.keys.has_secret) ||
           error_set(err, "%s: a folder is neither signed nor encrypted, but a key was given",
                     mount->info.path);
}

static bool open_real(Paks *paks, const char *path, Mount *mount, Error *err) {
    char real[OS_PATH_MAX];
    if (!os_real_path(path, real, err) || !keep_text(mount, &mount->info.real_path, real, err))
        return false;
    if (os_file_info(real).kind != OS_FOLDER) {
        mount->source = reuse_source(paks, real, &mount->origin);
        if (!mount->source) mount->source = open_real_archive(mount, err);
    } else if (check_no_keys(mount, err)) {
        mount->source = open_folder(paks, real, err);
    }
    return mount->source != NULL;
}

static void describe_source(Mount *mount) {
    const Archive *archive = mount->source->archive;
    mount->info.is_folder = !archive;
    mount->info.format = archive ? archive_format(archive) : "folder";
}

// The slot is the lowest free one. The generation counts every mount of the process, so that no
// restore can make a handle repeat.
static Handle new_handle(Paks *paks) {
    bool taken[PAKS_MAX_MOUNTS] = {0};
    ARRAY_EACH (Mount *, mount, &paks->mounts) taken[(*mount)->handle.slot] = true;
    Handle handle = {.generation = ++paks->mounts_made};
    while (taken[handle.slot]) handle.slot++;
    return handle;
}

static bool lies_above(const MountInfo *a, const MountInfo *b) {
    return a->tier != b->tier ? a->tier > b->tier : a->priority > b->priority;
}

// Adds the mount if it was `opened`, and otherwise frees it.
static bool finish_mount(Paks *paks, Mount *mount, bool opened, Handle *out) {
    if (!opened) {
        shared_drop((Shared *)mount);
        return false;
    }
    mount->handle = new_handle(paks);
    describe_source(mount);
    os_monitor_enter(paks->shared->monitor);
    Mount **items = paks->mounts.items;
    size_t place = paks->mounts.count++;
    for (; place > 0 && lies_above(&items[place - 1]->info, &mount->info); place--)
        items[place] = items[place - 1];
    items[place] = mount;
    paks->revision++;
    os_monitor_leave(paks->shared->monitor);
    LOG(paks->desc.log, LOG_INFO, "pak", "mounted %s (%s) in scope %s", mount->info.path,
        mount->info.format, mount->info.scope);
    if (out) *out = mount->handle;
    return true;
}

// Real files

// Finds the deepest folder that holds every file of the archive.
static bool find_top_folder(Mount *mount, const Archive *archive, Error *err) {
    char top[PAK_PATH_MAX] = "";
    if (archive_count(archive) > 0)
        snprintf(top, sizeof top, "%s", archive_entry(archive, 0)->name);
    for (size_t i = 0; i < archive_count(archive) && *top; i++) {
        for (const char *rest;
             !(rest = pak_path_below(top, archive_entry(archive, i)->name)) || !*rest;) {
            char *slash = strrchr(top, '/');
            *(slash ? slash : top) = 0;
        }
    }
    return keep_text(mount, &mount->root, top, err);
}

static bool holds(const Mount *mount, const char *file) {
    char name[PAK_PATH_MAX];
    return pak_path_join(mount->root, file, name, &(Error){0}) &&
           source_find(mount->source, name).kind == OS_FILE;
}

// An archive of a mod's whole folder is mounted from inside it.
static bool survey_mod(Mount *mount, Error *err) {
    const Paks *paks = mount->paks;
    if (mount->info.tier != TIER_MOD && mount->info.tier != TIER_MOD_FILES) return true;
    if (mount->source->archive && !find_top_folder(mount, mount->source->archive, err))
        return false;
    mount->mod.has_own_files = holds(mount, "mod.lua") || holds(mount, "mod.json");
    if (!mount->mod.has_own_files) mount->root = "";
    if (mount->info.tier == TIER_MOD && !mount->replaces_main && holds(mount, paks->main_script)) {
        error_set(&mount->mod.problem, "its %s is ignored: this game lets no mod replace it",
                  paks->main_script);
        paks_log_problem(mount);
    }
    return true;
}

bool paks_mount(Paks *paks, const char *path, const MountDesc *desc, Handle *out, Error *err) {
    Mount *mount;
    bool ok = begin_mount(paks, path, desc, true, &mount, err) &&
              open_real(paks, path, mount, err) && survey_mod(mount, err);
    return finish_mount(paks, mount, ok, out);
}

// A .lua file stands for its folder: the real one, so that a link to it acts as it does.
static bool split_script(Paks *paks, const char *path, char folder[OS_PATH_MAX], Error *err) {
    if (!os_real_path(path, folder, err)) return false;
    char *slash = strrchr(folder, '/');
    if (os_file_info(folder).kind != OS_FILE || !text_has_extension(folder, ".lua")) return true;
    snprintf(paks->main_script, sizeof paks->main_script, "%s", slash + 1);
    slash[slash == folder] = 0;
    return true;
}

bool paks_mount_game(Paks *paks, const char *path, const MountDesc *desc, Error *err) {
    Mount *mount;
    char real[OS_PATH_MAX];
    bool ok = begin_mount(paks, path, desc, true, &mount, err) &&
              split_script(paks, path, real, err) && open_real(paks, real, mount, err) &&
              (!mount->source->archive || find_top_folder(mount, mount->source->archive, err));
    if (!finish_mount(paks, mount, ok, &paks->game)) return false;
    paks_has_either_case(paks, paks->main_script);
    return true;
}

// What a game names

static bool open_mounted_file(Paks *paks, const Found *found, Mount *mount, Error *err) {
    const Source *parent = found->mount->source;
    if (!parent->archive) {
        char path[OS_PATH_MAX];
        return os_join_path(parent->folder, found->name, path, err) &&
               open_real(paks, path, mount, err);
    }
    mount->origin.parent = parent->serial;
    mount->origin.offset = found->file.index;
    mount->source = reuse_source(paks, NULL, &mount->origin);
    if (mount->source) return true;
    ArchiveInput input;
    if (!archive_nested_input(parent->archive, found->file.index, &input, err))
        return error_prefix(err, "%s", found->mount->info.path);
    mount->source = open_archive(mount, input, err);
    return mount->source != NULL;
}

static bool open_mounted_folder(Paks *paks, const Found *found, Mount *mount, Error *err) {
    Source *parent = found->mount->source;
    if (!check_no_keys(mount, err) || !keep_text(mount, &mount->root, found->name, err))
        return false;
    mount->source = use_source(paks, parent);
    char path[OS_PATH_MAX], real[OS_PATH_MAX];
    return parent->archive ||
           (os_join_path(parent->folder, found->name, path, err) && os_real_path(path, real, err) &&
            keep_text(mount, &mount->info.real_path, real, err));
}

static const PakStandIn *find_stand_in(const Paks *paks, const char *given) {
    char name[PAK_PATH_MAX];
    if (!pak_path_normalize(given, name, &(Error){0})) return NULL;
    for (size_t i = 0; i < paks->desc.stand_in_count; i++)
        if (strcmp(paks->desc.stand_ins[i].name, name) == 0) return &paks->desc.stand_ins[i];
    return NULL;
}

bool paks_has_stand_in(const Paks *paks, const char *name) { return find_stand_in(paks, name); }

static bool open_inside(Paks *paks, const char *given, const char *save_folder, Mount *mount,
                        Error *err) {
    char name[PAK_PATH_MAX], path[OS_PATH_MAX], real[OS_PATH_MAX], saves[OS_PATH_MAX];
    if (!pak_path_normalize(given, name, err)) return false;
    if ((mount->stand_in = find_stand_in(paks, name))) {
        mount->origin.keys = (PakKeys){0};
        return open_real(paks, mount->stand_in->root, mount, err);
    }
    Found found;
    if (paks_find_file(paks, name, &found)) return open_mounted_file(paks, &found, mount, err);
    if (paks_find_folder(paks, name, &found)) return open_mounted_folder(paks, &found, mount, err);
    if (!save_folder || !os_join_path(save_folder, name, path, err) ||
        !os_real_path(path, real, err) || !os_real_path(save_folder, saves, err))
        return paks_explain_missing(paks, name, err);
    if (!paks->desc.trusted && !pak_path_below(saves, real))
        return error_set(err, "%s: it is a symbolic link that leads outside the save folder", name);
    return open_real(paks, real, mount, err);
}

bool paks_mount_inside(Paks *paks, const char *name, const char *save_folder, const MountDesc *desc,
                       Handle *out, Error *err) {
    Mount *mount;
    bool ok = begin_mount(paks, name, desc, false, &mount, err) &&
              open_inside(paks, name, save_folder, mount, err);
    return finish_mount(paks, mount, ok, out);
}

// Unmounting and refreshing

const Mount *paks_find_mount(const Paks *paks, Handle handle) {
    ARRAY_EACH (Mount *const, mount, &paks->mounts)
        if (handle_equal((*mount)->handle, handle)) return *mount;
    return NULL;
}

void paks_unmount(Paks *paks, Handle handle) {
    const Mount *found = paks_find_mount(paks, handle);
    if (!found) return;
    Mount **items = paks->mounts.items;
    size_t place = 0;
    while (items[place] != found) place++;
    Mount *mount = items[place];
    os_monitor_enter(paks->shared->monitor);
    memmove(items + place, items + place + 1, (--paks->mounts.count - place) * sizeof(Mount *));
    paks->revision++;
    os_monitor_leave(paks->shared->monitor);
    LOG(paks->desc.log, LOG_INFO, "pak", "unmounted %s", mount->info.path);
    shared_drop(&mount->shared);
    shared_drop(paks->retired);
    paks->retired = NULL;
}

// A NULL scope means those that scripts mounted.
static size_t unmount_some(Paks *paks, const char *scope) {
    size_t before = paks->mounts.count;
    for (size_t i = before; i-- > 0;) {
        const Mount *mount = paks->mounts.items[i];
        bool chosen = scope ? strcmp(mount->info.scope, scope) == 0 : mount->info.by_script;
        if (chosen && !handle_equal(mount->handle, paks->game)) paks_unmount(paks, mount->handle);
    }
    return before - paks->mounts.count;
}

size_t paks_unmount_scope(Paks *paks, const char *scope) { return unmount_some(paks, scope); }

size_t paks_unmount_scripted(Paks *paks) {
    Shared *before = paks_save_mounts(paks);
    size_t count = unmount_some(paks, NULL);
    shared_drop(paks->retired);
    paks->retired = before;
    return count;
}

bool paks_refresh(Paks *paks, Handle handle, Error *err) {
    const Mount *mount = paks_find_mount(paks, handle);
    if (!mount) return error_set(err, "the pak has been unmounted");
    if (mount->info.is_folder || !mount->info.real_path) {
        paks->revision++;
        return true;
    }
    Source *old = mount->source, *fresh = open_real_archive(mount, err);
    if (!fresh) return false;
    os_monitor_enter(paks->shared->monitor);
    old->users++;
    // The mounts of folders inside the archive follow it.
    for (size_t i = 0; i < paks->mounts.count; i++) {
        Mount *sharer = paks->mounts.items[i];
        if (sharer->source != old || (sharer != mount && sharer->info.real_path)) continue;
        sharer->source = fresh;
        fresh->users++;
        old->users--;
        describe_source(sharer);
    }
    fresh->users--;
    paks->revision++;
    os_monitor_leave(paks->shared->monitor);
    paks_release_source(paks, old);
    return true;
}

// Saved lists

typedef struct {
    Shared shared;
    size_t count;
    Mount *items[];
} MountList;

static void destroy_list(Shared *shared) {
    MountList *list = (MountList *)shared;
    ARRAY_EACH (Mount *, mount, list) shared_drop(&(*mount)->shared);
    free(list);
}

Shared *paks_save_mounts(const Paks *paks) {
    MountList *list = malloc(sizeof *list + paks->mounts.count * sizeof(Mount *));
    if (!list) return NULL;
    shared_start(&list->shared, destroy_list);
    list->count = paks->mounts.count;
    memcpy(list->items, paks->mounts.items, list->count * sizeof(Mount *));
    ARRAY_EACH (Mount *, mount, list) shared_hold(&(*mount)->shared);
    return &list->shared;
}

void paks_restore_mounts(Paks *paks, const Shared *saved) {
    const MountList *list = (const MountList *)saved;
    size_t count = paks->mounts.count, size = list->count * sizeof(Mount *);
    if (count == list->count && memcmp(paks->mounts.items, list->items, size) == 0) return;
    Mount *former[PAKS_MAX_MOUNTS];
    memcpy(former, paks->mounts.items, sizeof former);
    ARRAY_EACH (Mount *const, mount, list) shared_hold(&(*mount)->shared);
    os_monitor_enter(paks->shared->monitor);
    memcpy(paks->mounts.items, list->items, size);
    paks->mounts.count = list->count;
    paks->revision++;
    os_monitor_leave(paks->shared->monitor);
    for (size_t i = 0; i < count; i++) shared_drop(&former[i]->shared);
}

// Queries

uint64_t paks_revision(const Paks *paks) { return paks->revision; }
size_t paks_mount_count(const Paks *paks) { return paks->mounts.count; }
Handle paks_mount_at(const Paks *paks, size_t index) { return paks->mounts.items[index]->handle; }
bool paks_is_mounted(const Paks *paks, Handle mount) {
    return paks_find_mount(paks, mount) != NULL;
}
Handle paks_game_mount(const Paks *paks) { return paks->game; }
const char *paks_main_script(const Paks *paks) { return paks->main_script; }

ModState paks_mod_state(const Paks *paks, Handle handle) {
    os_monitor_enter(paks->shared->monitor);
    const Mount *mount = paks_find_mount(paks, handle);
    ModState state = mount ? mount->mod : (ModState){0};
    os_monitor_leave(paks->shared->monitor);
    return state;
}

void paks_log_problem(const Mount *mount) {
    LOG(mount->paks->desc.log, LOG_WARN, "mods", "%s: %s", pak_path_base(mount->info.path),
        mount->mod.problem.message);
}

MountInfo paks_mount_info(const Paks *paks, Handle handle) {
    const Mount *mount = paks_find_mount(paks, handle);
    return mount ? mount->info : (MountInfo){0};
}
