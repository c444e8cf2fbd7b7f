#include "cli/export/web_site.h"

#include "core/checksum.h"
#include "core/embedded.h"
#include "core/text.h"
#include "pak/format.h"
#include "tools/ship/private.h"

#include <inttypes.h>
#include <stdio.h>

enum { TAIL_SIZE = 64 << 10 }; // In which bundle_open looks for its table.

static SiteFile file_of(Bytes bytes, const char *extension, const char *type) {
    SiteFile file = {.type = type, .bytes = bytes};
    snprintf(file.name, sizeof file.name, WEB_EXPORT_FOLDER "/%016" PRIx64 ".%s",
             checksum_add(0, bytes.data, bytes.size), extension);
    return file;
}

// Adds the bundle's bytes from `*at` to `end` as a piece.
static bool cut(Site *site, uint64_t *at, uint64_t end, bool late, Error *err) {
    if (end == *at) return true;
    SiteFile piece =
        file_of((Bytes){site->bundle.data + *at, end - *at}, "bin", "application/octet-stream");
    piece.late = late;
    *at = end;
    return ARRAY_PUSH(&site->pieces, piece) || error_out_of_memory(err);
}

static bool is_mounted_at_start(const Config *config, const char *name) {
    char normal[PAK_PATH_MAX];
    Error unused;
    Node root = node_of_json(&(Reading){&unused}, &config->file);
    for (NodeList list = node_list(root, NULL, "paks"); node_next(&list);) {
        const char *path = node_text(list.item, "path", node_as_text(list.item));
        if (path && pak_path_normalize(path, normal, &unused) && strcmp(normal, name) == 0)
            return true;
    }
    return false;
}

static Archive *open_game(const char *path, Error *err) {
    Bundle bundle;
    PakKeys keys = {0};
    ArchiveInput input;
    bool ok = bundle_open(&bundle, path, err) &&
              (!bundle.passphrase || pak_keys_add_passphrase(&keys, bundle.passphrase, err)) &&
              archive_input_open(&input, path, bundle.pak_offset, bundle.pak_size, err);
    bundle_close(&bundle);
    return ok ? archive_open(input, &keys, err) : NULL;
}

static bool cut_out_paks(Site *site, const Config *config, const char *path, uint64_t *at,
                         Error *err) {
    Archive *game = open_game(path, err);
    bool ok = game != NULL;
    // Opening the game reads its very start and its end, so those are never late.
    uint64_t tail = site->bundle.size - MIN(site->bundle.size, TAIL_SIZE);
    for (size_t i = 0; ok && i < archive_count(game); i++) {
        const char *name = archive_entry(game, i)->name;
        uint64_t offset, size;
        if (pak_path_archive_ending(name) == 0 || is_mounted_at_start(config, name) ||
            !archive_own_block(game, i, &offset, &size))
            continue;
        uint64_t start = MAX(offset, ARCHIVE_HEAD_SIZE), end = MIN(offset + size, tail);
        if (start < end) ok = cut(site, at, start, false, err) && cut(site, at, end, true, err);
    }
    archive_close(game);
    return ok;
}

static bool gather_game(Site *site, Export *export, bool split, Error *err) {
    char folder[OS_PATH_MAX], path[OS_PATH_MAX];
    uint64_t at = 0;
    if (!os_make_temp_folder(folder, err)) return false;
    bool ok = os_join_path(folder, "game", path, err) &&
              export_write_bundle(export, path, NULL, err) &&
              os_read_file(path, &site->bundle, err) &&
              (!split || cut_out_paks(site, &export->config, path, &at, err)) &&
              cut(site, &at, site->bundle.size, false, err);
    os_remove(folder, &(Error){0});
    return ok;
}

static bool may_need_decoders(const Export *export) {
    static const char *const plain[] = {".lua", ".json", ".png", ".wav"};
    ARRAY_EACH (const PakFile, file, &export->files.files) {
        size_t i = 0;
        while (i < COUNT_OF(plain) && !text_has_extension(file->name, plain[i])) i++;
        if (i == COUNT_OF(plain)) return true;
    }
    return export->pak.passphrase || export->pak.sign;
}

bool site_gather(Site *site, Export *export, bool split, Error *err) {
    if (!export_read_player_file(export, "player.js", &site->script_bytes, err) ||
        !export_read_player_file(export, "player.wasm", &site->wasm_bytes, err) ||
        !export_read_player_file(export, "decoders.wasm", &site->decoders_bytes, err) ||
        !export_read_player_file(export, "notices.txt", &site->notices_bytes, err))
        return false;
    site->script = file_of(buffer_bytes(&site->script_bytes), "js", "text/javascript");
    site->wasm = file_of(buffer_bytes(&site->wasm_bytes), "wasm", "application/wasm");
    site->decoders = file_of(buffer_bytes(&site->decoders_bytes), "wasm", "application/wasm");
    site->decoders.late = split && !may_need_decoders(export);
    site->notices = (SiteFile){WEB_EXPORT_FOLDER "/licenses.txt", "text/plain",
                               buffer_bytes(&site->notices_bytes)};
    site->sans = file_of(embedded_find("fonts/sans.ttf"), "ttf", "font/ttf");
    site->mono = file_of(embedded_find("fonts/mono.ttf"), "ttf", "font/ttf");
    site->sans.late = site->mono.late = split;
    if (export->icon.png.size)
        site->icon = file_of(buffer_bytes(&export->icon.png), "png", "image/png");
    if (export->plugin_name)
        site->plugin = file_of(buffer_bytes(&export->plugin), "js", "text/javascript");
    return gather_game(site, export, split, err);
}

void site_free(Site *site) {
    Buffer *buffers[] = {&site->script_bytes, &site->wasm_bytes, &site->decoders_bytes,
                         &site->notices_bytes, &site->bundle};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    ARRAY_FREE(&site->pieces);
}

const SiteFile *site_file(const Site *site, size_t index) {
    const SiteFile *fixed[] = {&site->script, &site->wasm, &site->decoders, &site->notices,
                               &site->sans,   &site->mono, &site->icon,     &site->plugin};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (fixed[i]->type && index-- == 0) return fixed[i];
    return index < site->pieces.count ? &site->pieces.items[index] : NULL;
}
