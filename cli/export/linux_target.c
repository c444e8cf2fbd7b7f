// One executable: the launcher, the player, its libraries, their notices, and the game.
#include "cli/export/export.h"
#include "cli/export/linux_notices.h"
#include "core/embedded.h"
#include "core/text.h"
#include "platform/program.h"

#define PLAYER "ghost-player"

extern const EmbeddedFile export_runtime_files[]; // From cmake/export.cmake, in this order:
enum { LAUNCHER, LINKED_NOTICES };

static Bytes runtime_file(int which) {
    const EmbeddedFile *file = &export_runtime_files[which];
    return (Bytes){file->start, (size_t)(file->end - file->start)};
}

static bool starts_with_any(const char *name, const char *const *starts) {
    while (*starts && !text_starts_with(name, *starts)) starts++;
    return *starts != NULL;
}

// The C library and the GL driver belong to the player's machine. A sanitizer's library ends any
// program that loads it late, as the launcher would to see whether it is there.
static bool travels(const char *name) {
    static const char *const starts[] = {"ld-linux",   "libc.so",       "libm.so",  "libmvec.so",
                                         "libdl.so",   "libpthread.so", "librt.so", "libresolv",
                                         "libutil.so", "libGL",         "libEGL",   "libOpenGL",
                                         "libasan",    "libubsan",      "libtsan",  NULL};
    return !starts_with_any(name, starts);
}

// These decide how a game behaves, so it runs with the very ones that its author tried it with. Any
// other may be shared with the player's drivers and servers, and theirs is preferred.
static bool is_always_used(const char *name) {
    static const char *const starts[] = {"libSDL",     "liblua",     "libbox2d",  "libphysfs",
                                         "libjansson", "libdeflate", "libsodium", "libxxhash",
                                         "libpng",     "libjpeg",    NULL};
    return starts_with_any(name, starts);
}

typedef struct {
    Bundle *bundle;
    OsDraft *draft;
    uint64_t *offset;
} RuntimeOutput;

static bool write_bytes(RuntimeOutput *out, BundlePartKind kind, const char *name, Bytes bytes,
                        Error *err) {
    return bundle_write_part(out->bundle, kind, name, bytes, out->draft, out->offset, err);
}

static bool write_file(RuntimeOutput *out, BundlePartKind kind, const char *name, const char *path,
                       Error *err) {
    Buffer bytes = {0};
    bool ok =
        os_read_file(path, &bytes, err) && write_bytes(out, kind, name, buffer_bytes(&bytes), err);
    buffer_free(&bytes);
    return ok;
}

// Leaves in the list those that were copied.
static bool write_libraries(RuntimeOutput *out, OsLibraries *libraries, Error *err) {
    size_t copied = 0;
    ARRAY_EACH (const OsLibrary, library, libraries) {
        const char *name = library->name;
        if (!travels(name)) continue;
        BundlePartKind kind = is_always_used(name) ? BUNDLE_LIBRARY : BUNDLE_SPARE_LIBRARY;
        if (!write_file(out, kind, name, library->path, err)) return false;
        libraries->items[copied++] = *library;
    }
    libraries->count = copied;
    return true;
}

static bool write_notices(RuntimeOutput *out, const OsLibraries *libraries, Error *err) {
    Buffer text = {0};
    linux_notices_write(runtime_file(LINKED_NOTICES), libraries, &text);
    bool ok = text.failed ? error_out_of_memory(err)
                          : write_bytes(out, BUNDLE_NOTICES, "notices", buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

// The player needs no library that this program does not.
static bool write_runtime(const Export *export, Bundle *bundle, OsDraft *draft, uint64_t *offset,
                          Error *err) {
    RuntimeOutput out = {bundle, draft, offset};
    OsLibraries libraries = {0};
    char player[OS_PATH_MAX];
    *offset = runtime_file(LAUNCHER).size;
    bool ok = os_join_path(export->player_folder, PLAYER, player, err) &&
              os_draft_write(draft, 0, runtime_file(LAUNCHER), err) &&
              write_file(&out, BUNDLE_HOST, "ghost-game", player, err) &&
              os_program_libraries(travels, &libraries, err) &&
              write_libraries(&out, &libraries, err) && write_notices(&out, &libraries, err);
    ARRAY_FREE(&libraries);
    return ok;
}

static bool write_executable(Export *export, Error *err) {
    return export_write_bundle(export, export->out, write_runtime, err);
}

const ExportTarget linux_target = {
    .name = "linux",
    .folder = "",
    .player = PLAYER,
    .build_command = "cmake --build build",
    .depth = CHECK_NAMED,
    .check_output = export_check_executable,
    .write = write_executable,
};
