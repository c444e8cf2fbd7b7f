// For Windows: the player, with one more section for its resources, and then the game.
#include "cli/export/export.h"
#include "cli/export/windows_resources.h"
#include "core/text.h"
#include "pak/path.h"

#include <stdio.h>

#define PLAYER "ghost-player.exe"

// Where a 64-bit PE file keeps each number: from the file's start, from its signature, and from the
// start of a section's header.
enum { SIGNATURE_AT = 0x3C };
enum {
    SECTION_COUNT = 6,
    SECTION_ALIGNMENT = 56,
    FILE_ALIGNMENT = 60,
    IMAGE_SIZE = 80,
    HEADERS_SIZE = 84,
    CHECKSUM = 88,
    RESOURCES_ADDRESS = 152,
    RESOURCES_SIZE = 156,
    SECTIONS = 264
};
enum {
    LOADED_SIZE = 8,
    ADDRESS = 12,
    STORED_SIZE = 16,
    OFFSET = 20,
    FLAGS = 36,
    SECTION_SIZE = 40
};
enum { READ_ONLY_DATA = 0x40000040, LARGEST_ALIGNMENT = 1 << 16 };

static uint32_t get(const Buffer *file, uint64_t at) {
    Reader reader = reader_of(buffer_bytes(file));
    reader_seek(&reader, at);
    return reader_u32(&reader);
}

static void put(Buffer *file, uint64_t at, uint64_t value) {
    for (int i = 0; i < 4; i++) file->data[at + i] = (uint8_t)(value >> 8 * i);
}

static uint64_t round_up(uint64_t size, uint32_t step) { return (size + step - 1) / step * step; }

static void pad(Buffer *file, uint32_t step) {
    while (file->size % step && !file->failed) buffer_u8(file, 0);
}

static bool add_resources(Buffer *file, const WindowsDetails *details, Error *err) {
    uint64_t pe = get(file, SIGNATURE_AT), count = get(file, pe + SECTION_COUNT) & 0xFFFF;
    uint64_t header = pe + SECTIONS + count * SECTION_SIZE;
    uint32_t loaded_step = get(file, pe + SECTION_ALIGNMENT), step = get(file, pe + FILE_ALIGNMENT);
    uint32_t address = get(file, pe + IMAGE_SIZE);
    uint64_t end = (uint64_t)get(file, header - SECTION_SIZE + OFFSET) +
                   get(file, header - SECTION_SIZE + STORED_SIZE);
    if (get(file, pe) != ('P' | 'E' << 8) || !loaded_step || !step || step > LARGEST_ALIGNMENT ||
        end > file->size || header + SECTION_SIZE > MIN(get(file, pe + HEADERS_SIZE), file->size))
        return error_set(err, "it is damaged");
    pad(file, step);
    size_t start = file->size;
    if (!windows_resources_write(details, address, file, err)) return false;
    size_t size = file->size - start;
    pad(file, step);
    if (file->failed) return error_out_of_memory(err);

    memset(file->data + header, 0, SECTION_SIZE);
    memcpy(file->data + header, ".rsrc", sizeof ".rsrc");
    put(file, header + LOADED_SIZE, size);
    put(file, header + ADDRESS, address);
    put(file, header + STORED_SIZE, file->size - start);
    put(file, header + OFFSET, start);
    put(file, header + FLAGS, READ_ONLY_DATA);
    put(file, pe + SECTION_COUNT, get(file, pe + SECTION_COUNT) + 1);
    put(file, pe + IMAGE_SIZE, address + round_up(size, loaded_step));
    put(file, pe + CHECKSUM, 0); // None. Signing sets it.
    put(file, pe + RESOURCES_ADDRESS, address);
    put(file, pe + RESOURCES_SIZE, size);
    return true;
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool write_runtime(const Export *export, Bundle *bundle, OsDraft *draft, uint64_t *offset,
                          Error *err) {
    const Config *config = &export->config;
    const json_t *version = json_object_get(config->file.root, "version");
    char number[32];
    snprintf(number, sizeof number, "%.15g", json_number_value(version));
    WindowsDetails details = {.title = config_title(config),
                              .version = json_is_number(version) ? number : text_of(version),
                              .author = text_of(json_object_get(config->file.root, "author")),
                              .file_name = pak_path_base(export->out),
                              .icon = &export->icon.picture};
    Buffer player = {0}, notices = {0};
    bool ok = export_read_player_file(export, PLAYER, &player, err) &&
              export_read_player_file(export, "notices.txt", &notices, err) &&
              (add_resources(&player, &details, err) ||
               error_prefix(err, "%s/" PLAYER, export->player_folder)) &&
              os_draft_write(draft, 0, buffer_bytes(&player), err);
    *offset = player.size;
    ok = ok && bundle_write_part(bundle, BUNDLE_NOTICES, "notices", buffer_bytes(&notices), draft,
                                 offset, err);
    buffer_free(&player);
    buffer_free(&notices);
    return ok;
}

static bool check_output(const char *path, Error *err) {
    return export_check_executable(path, err) &&
           (text_has_extension(path, ".exe") ||
            error_set(err, "Windows runs a file only if its name ends in .exe: use -o %s.exe",
                      path));
}

static bool write_executable(Export *export, Error *err) {
    return export_write_bundle(export, export->out, write_runtime, err);
}

const ExportTarget windows_target = {
    .name = "windows",
    .folder = "windows",
    .player = PLAYER,
    .build_command = "./dev build windows",
    .depth = CHECK_NAMED,
    .check_output = check_output,
    .write = write_executable,
};
