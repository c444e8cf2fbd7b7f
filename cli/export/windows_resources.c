#include "cli/export/windows_resources.h"

#include "core/text.h"

#include <ctype.h>

enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_VERSION = 16, TYPE_MANIFEST = 24 };
enum { ENGLISH = 0x409, UTF16 = 1200, LONGEST_TEXT = 1000 };

static const int icon_sides[] = {16, 32, 48, 256};

typedef struct {
    uint32_t type, id;
    Buffer bytes;
} PeResource;

// In the order of their types and ids.
typedef struct {
    PeResource items[COUNT_OF(icon_sides) + 3];
    uint32_t count;
} PeResources;

static Buffer *add(PeResources *all, uint32_t type, uint32_t id) {
    all->items[all->count] = (PeResource){type, id};
    return &all->items[all->count++].bytes;
}

static void align(Buffer *out) {
    while (out->size % 4 && !out->failed) buffer_u8(out, 0);
}

// The icon

// Each pixel is the mean of those that it covers, so enlarged pixel art stays sharp. A picture that
// is not square is centred.
static void fit_icon(const Texture *from, Texture *to) {
    int side = to->width, span = MAX(from->width, from->height);
    int left = (span - from->width) / 2, top = (span - from->height) / 2;
    for (int at = 0; at < side * side; at++) {
        int x0 = at % side * span / side, x1 = MAX((at % side + 1) * span / side, x0 + 1);
        int y0 = at / side * span / side, y1 = MAX((at / side + 1) * span / side, y0 + 1);
        uint64_t sums[4] = {0};
        for (int y = MAX(y0 - top, 0); y < MIN(y1 - top, from->height); y++) {
            for (int x = MAX(x0 - left, 0); x < MIN(x1 - left, from->width); x++) {
                const uint8_t *pixel = from->pixels + ((size_t)y * from->width + x) * 4;
                for (int c = 0; c < 4; c++) sums[c] += (uint64_t)(c < 3 ? pixel[c] : 1) * pixel[3];
            }
        }
        uint8_t *pixel = to->pixels + (size_t)at * 4;
        for (int c = 0; c < 3 && sums[3]; c++) pixel[c] = (uint8_t)(sums[c] / sums[3]);
        pixel[3] = (uint8_t)(sums[3] / ((uint64_t)(x1 - x0) * (y1 - y0)));
    }
}

static bool add_icon(PeResources *all, const Texture *icon, Error *err) {
    for (uint32_t i = 0; i < COUNT_OF(icon_sides); i++) {
        Texture fitted;
        if (!texture_allocate(&fitted, icon_sides[i], icon_sides[i], err)) return false;
        fit_icon(icon, &fitted);
        bool ok = texture_encode_png(&fitted, add(all, TYPE_ICON, i + 1), err);
        texture_free(&fitted);
        if (!ok) return false;
    }
    Buffer *group = add(all, TYPE_ICON_GROUP, 1);
    buffer_u16(group, 0);
    buffer_u16(group, 1); // Icons, and not cursors.
    buffer_u16(group, COUNT_OF(icon_sides));
    for (uint32_t i = 0; i < COUNT_OF(icon_sides); i++) {
        buffer_u8(group, (uint8_t)icon_sides[i]); // 256 is stored as 0.
        buffer_u8(group, (uint8_t)icon_sides[i]);
        buffer_u16(group, 0);  // No palette.
        buffer_u16(group, 1);  // Planes.
        buffer_u16(group, 32); // Bits.
        buffer_u32(group, (uint32_t)all->items[i].bytes.size);
        buffer_u16(group, (uint16_t)(i + 1));
    }
    return true;
}

// The version: blocks within blocks, each with its size, its value's size, and a key.

// Returns how many units it took, with the NUL.
static uint16_t put_utf16(Buffer *out, const char *text) {
    size_t start = out->size;
    for (const char *end = text + utf8_start(text_bytes(text), LONGEST_TEXT); text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (character > 0xFFFF) buffer_u16(out, (uint16_t)(0xD800 | (character - 0x10000) >> 10));
        buffer_u16(out, (uint16_t)(character > 0xFFFF ? 0xDC00 | (character & 0x3FF) : character));
    }
    buffer_u16(out, 0);
    return (uint16_t)((out->size - start) / 2);
}

static size_t open_block(Buffer *out, const char *key, bool is_text) {
    align(out);
    size_t start = out->size;
    buffer_u32(out, 0);
    buffer_u16(out, is_text);
    put_utf16(out, key);
    align(out);
    return start;
}

static void close_block(Buffer *out, size_t start, uint16_t value_size) {
    const uint16_t sizes[] = {(uint16_t)(out->size - start), value_size};
    if (!out->failed) memcpy(out->data + start, sizes, sizeof sizes);
}

static void put_string(Buffer *out, const char *key, const char *text) {
    if (!*text) return;
    size_t block = open_block(out, key, true);
    close_block(out, block, put_utf16(out, text));
}

// "v1.2-beta" is 1.2.0.0.
static uint64_t version_number(const char *text) {
    uint64_t number = 0;
    text += strcspn(text, "0123456789");
    for (int shift = 48; shift >= 0 && isdigit((unsigned char)*text); shift -= 16) {
        char *end;
        uint64_t part = strtoull(text, &end, 10);
        number |= MIN(part, UINT16_MAX) << shift;
        text = *end == '.' ? end + 1 : "";
    }
    return number;
}

static void write_version(Buffer *out, const WindowsDetails *details) {
    enum { WINDOWS_NT = 0x40004, APPLICATION = 1 };
    uint64_t number = version_number(details->version);
    uint32_t high = (uint32_t)(number >> 32), low = (uint32_t)number;
    const uint32_t fixed[13] = {0xFEEF04BD, 0x10000, high, low,        high,
                                low,        0,       0,    WINDOWS_NT, APPLICATION};
    size_t whole = open_block(out, "VS_VERSION_INFO", false);
    for (size_t i = 0; i < COUNT_OF(fixed); i++) buffer_u32(out, fixed[i]);

    size_t strings = open_block(out, "StringFileInfo", true);
    size_t table = open_block(out, "040904B0", true); // ENGLISH and UTF16.
    put_string(out, "CompanyName", details->author);
    put_string(out, "FileDescription", details->title);
    put_string(out, "FileVersion", details->version);
    put_string(out, "OriginalFilename", details->file_name);
    put_string(out, "ProductName", details->title);
    put_string(out, "ProductVersion", details->version);
    close_block(out, table, 0);
    close_block(out, strings, 0);

    size_t variables = open_block(out, "VarFileInfo", true);
    size_t languages = open_block(out, "Translation", false);
    buffer_u16(out, ENGLISH);
    buffer_u16(out, UTF16);
    close_block(out, languages, 4);
    close_block(out, variables, 0);
    close_block(out, whole, sizeof fixed);
}

// Without it, Windows would ask for an administrator to run a game called "update.exe".
static const char manifest[] =
    "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
    "<assembly xmlns='urn:schemas-microsoft-com:asm.v1' manifestVersion='1.0'>\n"
    "<trustInfo xmlns='urn:schemas-microsoft-com:asm.v3'><security><requestedPrivileges>\n"
    "<requestedExecutionLevel level='asInvoker' uiAccess='false'/>\n"
    "</requestedPrivileges></security></trustInfo>\n"
    "</assembly>\n";

// The section: a directory of types, one of ids for each type, one of languages for each id, a
// place for each resource, and their bytes.

enum { DIRECTORY_SIZE = 16, ENTRY_SIZE = 8, PLACE_SIZE = 16 };
#define IS_DIRECTORY 0x80000000u

static void put_directory(Buffer *out, uint32_t entries) {
    buffer_u64(out, 0);
    buffer_u32(out, 0);
    buffer_u32(out, entries << 16); // None has a name.
}

static void put_entry(Buffer *out, uint32_t id, uint32_t offset) {
    buffer_u32(out, id);
    buffer_u32(out, offset);
}

// How many from `first` on have its type.
static uint32_t run_at(const PeResources *all, uint32_t first) {
    uint32_t end = first;
    while (end < all->count && all->items[end].type == all->items[first].type) end++;
    return end - first;
}

static void write_section(const PeResources *all, uint32_t address, Buffer *out) {
    uint32_t types = 0, count = all->count;
    for (uint32_t i = 0; i < count; i += run_at(all, i)) types++;
    uint32_t ids = DIRECTORY_SIZE + types * ENTRY_SIZE;
    uint32_t languages = ids + types * DIRECTORY_SIZE + count * ENTRY_SIZE;
    uint32_t places = languages + count * (DIRECTORY_SIZE + ENTRY_SIZE);

    put_directory(out, types);
    for (uint32_t i = 0; i < count; i += run_at(all, i)) {
        put_entry(out, all->items[i].type, ids | IS_DIRECTORY);
        ids += DIRECTORY_SIZE + run_at(all, i) * ENTRY_SIZE;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || all->items[i].type != all->items[i - 1].type)
            put_directory(out, run_at(all, i));
        put_entry(out, all->items[i].id,
                  (languages + i * (DIRECTORY_SIZE + ENTRY_SIZE)) | IS_DIRECTORY);
    }
    for (uint32_t i = 0; i < count; i++) {
        put_directory(out, 1);
        put_entry(out, ENGLISH, places + i * PLACE_SIZE);
    }
    address += places + count * PLACE_SIZE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = (uint32_t)all->items[i].bytes.size;
        buffer_u32(out, address);
        buffer_u32(out, size);
        buffer_u64(out, 0);
        address += (size + 3) / 4 * 4;
    }
    for (const PeResource *item = all->items; item < all->items + count; item++) {
        out->failed |= item->bytes.failed;
        buffer_append(out, item->bytes.data, item->bytes.size);
        align(out);
    }
}

bool windows_resources_write(const WindowsDetails *details, uint32_t address, Buffer *out,
                             Error *err) {
    PeResources all = {0};
    bool ok = !details->icon->pixels || add_icon(&all, details->icon, err);
    write_version(add(&all, TYPE_VERSION, 1), details);
    buffer_append_text(add(&all, TYPE_MANIFEST, 1), manifest);
    write_section(&all, address, out);
    for (uint32_t i = 0; i < all.count; i++) buffer_free(&all.items[i].bytes);
    return ok && (!out->failed || error_out_of_memory(err));
}
