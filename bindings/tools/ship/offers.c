// The files that a shipment has to choose from.
#include "tools/ship/ship.h"

#include "core/plain.h"
#include "pak/path.h"
#include "platform/file.h"
#include "tools/ship/private.h"

#include <stdio.h>
#include <string.h>

void shipment_clear(Shipment *shipment) {
    shipment->files.count = 0;
    name_map_free(&shipment->places);
}

void shipment_free(Shipment *shipment) {
    shipment_clear(shipment);
    ARRAY_FREE(&shipment->files);
    ARRAY_FREE(&shipment->patterns);
    arena_free(&shipment->storage);
}

ShipFile *shipment_find(const Shipment *shipment, const char *name) {
    uint32_t place;
    return name_map_get(&shipment->places, name, &place) ? &shipment->files.items[place] : NULL;
}

void ship_file_read(const ShipFile *offered, size_t most, Buffer *out) {
    size_t size = (size_t)MIN(offered->file.size, most), start = out->size;
    if (offered->file.data) buffer_append(out, offered->file.data, size);
    if (offered->file.data || offered->obstacle) return;
    Error unused;
    OsFile *file = os_file_open(offered->file.path, &unused);
    if (!file) return;
    uint8_t *room = buffer_extend(out, size);
    if (room && !os_file_read(file, 0, room, size, &unused)) buffer_truncate(out, start);
    os_file_close(file);
}

static bool push(Shipment *shipment, ShipFile offered) {
    PakFile *file = &offered.file;
    file->name = name_map_put(&shipment->places, file->name, (uint32_t)shipment->files.count);
    return file->name && (file->path || file->data) && ARRAY_PUSH(&shipment->files, offered);
}

typedef struct {
    Shipment *shipment;
    const char *given;
    char confines[OS_PATH_MAX]; // A real folder, or "".
    unsigned waived;            // What is private about the folder that was given.
    bool failed;
} Walk;

static const char *obstacle_to(const Walk *walk, const char *path, bool is_folder) {
    if (!*walk->confines) return NULL;
    char real[OS_PATH_MAX];
    Error unused;
    if (os_link_info(path).kind == OS_LINK) {
        if (!os_real_path(path, real, &unused)) return "a symbolic link leads nowhere";
        if (!pak_path_below(walk->confines, real)) return "a symbolic link leads outside the game";
    }
    if (!is_folder || !walk->shipment->only_named) return NULL;
    // A script may lie among other people's folders.
    OsListing listing = {0};
    bool readable = os_list_folder(path, &listing, &unused);
    os_listing_free(&listing);
    return readable ? NULL : "the folder cannot be read";
}

// Takes each file for the shipment, and leaves the walk only folders and what it warns of.
static bool take(void *context, const char *name, const char *path, bool is_folder) {
    Walk *walk = context;
    OsFileInfo info = os_file_info(path);
    const char *obstacle = obstacle_to(walk, path, is_folder);
    if (!obstacle && info.kind != OS_FILE) return true;
    ShipFile offered = {{name, arena_text(&walk->shipment->storage, path), NULL, info.size},
                        obstacle,
                        private_by_name(name) & ~walk->waived,
                        .asked_for = strcmp(path, walk->given) == 0};
    walk->failed |= !push(walk->shipment, offered);
    return false;
}

static void warn(void *context, const char *message) {
    const Walk *walk = context;
    if (!walk->shipment->only_named) plain_warn("%s", message);
}

bool shipment_offer(Shipment *shipment, const char *path, const char *name, bool confined,
                    Error *err) {
    Walk walk = {shipment, path};
    char inside[PAK_PATH_MAX];
    if (!pak_path_join(name, "x", inside, err) ||
        (confined && !os_real_path(path, walk.confines, err)))
        return false;
    walk.waived = private_by_name(inside);
    PakFiles walker = {.keep = take, .warn = warn, .context = &walk};
    bool ok = pak_files_add(&walker, path, name, err);
    pak_files_free(&walker);
    return ok && (!walk.failed || error_out_of_memory(err));
}

// Whether the paths are all that one folder shows, as a shell makes of `*`.
static bool are_whole_folder(const char *const *paths, size_t count) {
    char folder[OS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(pak_path_base(*paths) - *paths), *paths);
    OsListing listing = {0};
    bool whole = count > 1 && os_list_folder(folder, &listing, &(Error){0});
    ARRAY_EACH (const char *, name, &listing.names) {
        bool given = **name == '.';
        for (size_t i = 0; whole && !given && i < count; i++)
            given = strcmp(pak_path_base(paths[i]), *name) == 0;
        whole = whole && given;
    }
    os_listing_free(&listing);
    return whole;
}

bool shipment_offer_all(Shipment *shipment, const char *const *paths, size_t count, Error *err) {
    bool wholesale = are_whole_folder(paths, count);
    for (size_t i = 0; i < count; i++) {
        size_t first = shipment->files.count;
        if (!shipment_offer(shipment, paths[i], "", false, err)) return false;
        char folder[PAK_PATH_MAX];
        snprintf(folder, sizeof folder, "%s/", pak_path_base(paths[i]));
        for (; wholesale && first < shipment->files.count; first++) {
            shipment->files.items[first].asked_for = false;
            shipment->files.items[first].privacy |= private_by_name(folder);
        }
    }
    return true;
}

bool shipment_offer_bytes(Shipment *shipment, const char *name, Bytes bytes, Error *err) {
    PakFile file = {name, NULL, arena_copy(&shipment->storage, bytes.data, bytes.size), bytes.size};
    return push(shipment, (ShipFile){file, .privacy = private_by_name(name)}) ||
           error_out_of_memory(err);
}
