// Mounting and unmounting.
#include "pak/mounts.h"

#include "core/text.h"

#include <stdio.h>

Paks *paks_create(const PaksDesc *desc, Error *err) {
    Paks *paks = calloc(1, sizeof *paks);
    PaksShared *shared = calloc(1, sizeof *shared);
    OsMonitor *monitor = os_monitor_create();
    if (paks && shared && monitor ? sources_start(err) : error_out_of_memory(err)) {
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

static void discard(Paks *paks, Mount *mount) {
    if (mount->source) paks_release_source(paks, mount->source);
    arena_free(&mount->texts);
}

void paks_destroy(Paks *paks) {
    if (!paks) return;
    while (paks->mounts.count > 0) paks_unmount(paks, paks_mount_at(paks, paks->mounts.count - 1));
    paks_clear_overrides(paks);
    sources_stop();
    ARRAY_FREE(&paks->mounts);
    pool_free(&paks->handles);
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
    bool last = --source->users == 0, is_archive = source->archive != NULL;
    if (last && !is_archive) {
        Source **link = &paks->shared->sources;
        while (*link != source) link = &(*link)->next;
        *link = source->next;
        source_destroy(source); // Before its folder can be mounted anew.
    }
    os_monitor_leave(paks->shared->monitor);
    if (last && is_archive) source_destroy(source);
}

// PhysFS mounts a folder only once, so mounts of one folder share its source.
static Source *open_folder(Paks *paks, const char *real_path, Error *err) {
    PaksShared *shared = paks->shared;
    os_monitor_enter(shared->monitor);
    Source *source = shared->sources;
    while (source && strcmp(source->folder, real_path) != 0) source = source->next;
    if (source) {
        source->users++;
    } else {
        source = source_of_folder(real_path, paks->desc.trusted, ++paks->source_serial, err);
        if (source) source->next = shared->sources;
        if (source) shared->sources = source;
    }
    os_monitor_leave(shared->monitor);
    return source;
}

static Source *open_archive(Paks *paks, ArchiveInput input, const Mount *mount, Error *err) {
    Archive *archive = archive_open(input, &mount->keys, err);
    Source *source = archive ? source_of_archive(archive, ++paks->source_serial, err) : NULL;
    if (!source) error_prefix(err, "%s", mount->info.path);
    return source;
}

static Source *open_real_archive(Paks *paks, const Mount *mount, Error *err) {
    ArchiveInput input;
    if (!archive_input_open(&input, mount->info.real_path, mount->offset, mount->size, err))
        return NULL;
    return open_archive(paks, input, mount, err);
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

static bool begin_mount(const Paks *paks, const char *path, const MountDesc *desc, bool real,
                        Mount *mount, Error *err) {
    static const MountDesc defaults;
    if (!desc) desc = &defaults;
    *mount = (Mount){.root = "", .offset = desc->offset, .size = desc->size};
    mount->info.by_script = desc->by_script;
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
           read_keys(paks, desc, real, &mount->keys, err);
}

static bool check_no_keys(const Mount *mount, Error *err) {
    return (!mount->keys.has_public_key && !mount->keys.has_secret) ||
           error_set(err, "%s: a folder is neither signed nor encrypted, but a key was given",
                     mount->info.path);
}

static bool open_real(Paks *paks, const char *path, Mount *mount, Error *err) {
    char real[OS_PATH_MAX];
    if (!os_real_path(path, real, err) || !keep_text(mount, &mount->info.real_path, real, err))
        return false;
    if (os_file_info(real).kind != OS_FOLDER)
        mount->source = open_real_archive(paks, mount, err);
    else if (check_no_keys(mount, err))
        mount->source = open_folder(paks, real, err);
    return mount->source != NULL;
}

static void describe_source(Mount *mount) {
    const Archive *archive = mount->source->archive;
    mount->info.is_folder = !archive;
    mount->info.format = archive ? archive_format(archive) : "folder";
}

// Adds the mount if it was `opened`, and else frees what there is of it.
static bool finish_mount(Paks *paks, Mount *mount, bool opened, Handle *out, Error *err) {
    os_monitor_enter(paks->shared->monitor);
    bool ok = opened && ((ARRAY_RESERVE(&paks->mounts, paks->mounts.count + 1) &&
                          pool_claim(&paks->handles, &mount->handle)) ||
                         error_out_of_memory(err));
    if (ok) {
        describe_source(mount);
        paks->mounts.items[paks->mounts.count++] = *mount;
        paks->revision++;
    }
    os_monitor_leave(paks->shared->monitor);
    if (!ok) {
        discard(paks, mount);
        return false;
    }
    LOG(paks->desc.log, LOG_INFO, "pak", "mounted %s (%s) in scope %s", mount->info.path,
        mount->info.format, mount->info.scope);
    if (out) *out = mount->handle;
    return true;
}

bool paks_mount(Paks *paks, const char *path, const MountDesc *desc, Handle *out, Error *err) {
    Mount mount;
    bool ok =
        begin_mount(paks, path, desc, true, &mount, err) && open_real(paks, path, &mount, err);
    return finish_mount(paks, &mount, ok, out, err);
}

// The game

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
    Mount mount;
    char real[OS_PATH_MAX];
    bool ok = begin_mount(paks, path, desc, true, &mount, err) &&
              split_script(paks, path, real, err) && open_real(paks, real, &mount, err) &&
              (!mount.source->archive || find_top_folder(&mount, mount.source->archive, err));
    if (!finish_mount(paks, &mount, ok, &paks->game, err)) return false;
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
    ArchiveInput input;
    if (!archive_nested_input(parent->archive, found->file.index, &input, err))
        return error_prefix(err, "%s", found->mount->info.path);
    mount->source = open_archive(paks, input, mount, err);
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

static bool open_inside(Paks *paks, const char *given, const char *save_folder, Mount *mount,
                        Error *err) {
    char name[PAK_PATH_MAX], path[OS_PATH_MAX], real[OS_PATH_MAX], saves[OS_PATH_MAX];
    if (!pak_path_normalize(given, name, err)) return false;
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
    Mount mount;
    bool ok = begin_mount(paks, name, desc, false, &mount, err) &&
              open_inside(paks, name, save_folder, &mount, err);
    return finish_mount(paks, &mount, ok, out, err);
}

// Unmounting and refreshing

const Mount *paks_find_mount(const Paks *paks, Handle handle) {
    ARRAY_EACH (const Mount, mount, &paks->mounts)
        if (handle_equal(mount->handle, handle)) return mount;
    return NULL;
}

void paks_unmount(Paks *paks, Handle handle) {
    const Mount *found = paks_find_mount(paks, handle);
    if (!found) return;
    Mount mount = *found;
    size_t place = (size_t)(found - paks->mounts.items);
    os_monitor_enter(paks->shared->monitor);
    memmove(paks->mounts.items + place, found + 1, (--paks->mounts.count - place) * sizeof mount);
    pool_release(&paks->handles, handle);
    paks->revision++;
    os_monitor_leave(paks->shared->monitor);
    LOG(paks->desc.log, LOG_INFO, "pak", "unmounted %s", mount.info.path);
    discard(paks, &mount);
}

// A NULL scope means those that scripts mounted.
static size_t unmount_some(Paks *paks, const char *scope) {
    size_t before = paks->mounts.count;
    for (size_t i = before; i-- > 0;) {
        const Mount *mount = &paks->mounts.items[i];
        bool chosen = scope ? strcmp(mount->info.scope, scope) == 0 : mount->info.by_script;
        if (chosen && !handle_equal(mount->handle, paks->game)) paks_unmount(paks, mount->handle);
    }
    return before - paks->mounts.count;
}

size_t paks_unmount_scope(Paks *paks, const char *scope) { return unmount_some(paks, scope); }

size_t paks_unmount_scripted(Paks *paks) { return unmount_some(paks, NULL); }

bool paks_refresh(Paks *paks, Handle handle, Error *err) {
    const Mount *mount = paks_find_mount(paks, handle);
    if (!mount) return error_set(err, "the pak has been unmounted");
    if (mount->info.is_folder || !mount->info.real_path) {
        paks->revision++;
        return true;
    }
    Source *old = mount->source, *fresh = open_real_archive(paks, mount, err);
    if (!fresh) return false;
    os_monitor_enter(paks->shared->monitor);
    old->users++;
    ARRAY_EACH (Mount, sharer, &paks->mounts) {
        if (sharer->source != old) continue;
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

// Overrides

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

// Queries

uint64_t paks_revision(const Paks *paks) { return paks->revision; }
size_t paks_mount_count(const Paks *paks) { return paks->mounts.count; }
Handle paks_mount_at(const Paks *paks, size_t index) { return paks->mounts.items[index].handle; }
bool paks_is_mounted(const Paks *paks, Handle mount) { return pool_alive(&paks->handles, mount); }
Handle paks_game_mount(const Paks *paks) { return paks->game; }
const char *paks_main_script(const Paks *paks) { return paks->main_script; }

MountInfo paks_mount_info(const Paks *paks, Handle handle) {
    const Mount *mount = paks_find_mount(paks, handle);
    return mount ? mount->info : (MountInfo){0};
}
