#include "net/identity.h"

#include "core/checksum.h"
#include "core/text.h"
#include "physics/physics.h"
#include "sim/mods.h"

enum { MOST_BYTES = 40000 }; // Scripts past it are left to the checksums.

static const char *const facts[] = {"game", "version of Ghost", "physics solver",
                                    "version of the game"};

// A match is played without mods.
static bool is_from_mod(const Host *host, const char *name) {
    Handle source = paks_source(host->paks, name);
    ARRAY_EACH (const Mod, mod, &host->mods->list)
        if (handle_equal(mod->mount, source)) return true;
    return false;
}

// Line ends differ from one checkout to another.
static void add_file(const Host *host, const char *name, Buffer *out) {
    Buffer file = {0};
    if (out->size < MOST_BYTES && !is_from_mod(host, name) &&
        paks_read(host->paks, name, &file, &(Error){0})) {
        uint64_t sum = 0;
        for (Bytes rest = buffer_bytes(&file), line; text_next_line(&rest, &line);)
            sum = checksum_add(sum, line.data, line.size);
        buffer_sized(out, text_bytes(name));
        buffer_varint(out, sizeof(uint32_t));
        buffer_u32(out, (uint32_t)sum);
    }
    buffer_free(&file);
}

void identity_write(const Host *host, Buffer *out) {
    const json_t *version = json_object_get(host->config.file.root, "version");
    const char *values[] = {host->config.id, GHOST_VERSION, physics_solver_name(),
                            json_is_string(version) ? json_string_value(version) : ""};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        buffer_sized(out, text_bytes(facts[i]));
        buffer_sized(out, text_bytes(values[i]));
    }
    add_file(host, config_name(host->paks), out);
    OsListing files = {0};
    paks_list_files(host->paks, "", &files, &(Error){0});
    ARRAY_EACH (const char *, name, &files.names)
        if (text_has_extension(*name, ".lua") && !text_has_extension(*name, "_test.lua"))
            add_file(host, *name, out);
    os_listing_free(&files);
}

static bool find(Bytes identity, Bytes name, Bytes *value) {
    for (Reader reader = reader_of(identity); reader_left(&reader) > 0 && !reader.failed;) {
        bool is_it = bytes_same(reader_sized(&reader), name);
        *value = reader_sized(&reader);
        if (is_it && !reader.failed) return true;
    }
    *value = text_bytes("");
    return false;
}

bool identity_matches(Bytes own, Bytes rooms, Error *err) {
    Reader reader = reader_of(own);
    for (size_t i = 0; reader_left(&reader) > 0 && !reader.failed; i++) {
        Bytes name = reader_sized(&reader), value = reader_sized(&reader), other;
        bool is_fact = i < COUNT_OF(facts);
        if ((!find(rooms, name, &other) && !is_fact) || bytes_same(value, other)) continue;
        if (!is_fact)
            return error_set(err, "the room has another %.*s than this game", (int)name.size,
                             name.data);
        return error_set(err, "the room's %s is '%.*s', and this one is '%.*s'", facts[i],
                         (int)MIN(other.size, 100), other.data, (int)value.size, value.data);
    }
    return true;
}
