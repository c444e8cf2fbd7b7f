// `ghost pak`: makes, lists, checks and unpacks archives.
#include "cli/pak_packing.h"

#include "cli/shipping_flags.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/archive.h"
#include "platform/file.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static bool add_key(PakKeys *keys, const char *key, Error *err) {
    if (!pak_key_names_file(key)) return pak_keys_add(keys, key, err);
    Buffer text = {0};
    bool ok = os_read_file(key, &text, err) &&
              (pak_keys_add_public(keys, buffer_bytes(&text), err) || error_prefix(err, "%s", key));
    buffer_free(&text);
    return ok;
}

// NULL on failure, which it reports.
static Archive *open_named(const Arguments *arguments, PakKeys *keys) {
    const char *path = arguments->words[1];
    Error err;
    bool ok = true;
    for (int i = 0; ok && i < arguments->flag_count; i++)
        if (strcmp(arguments->flags[i].name, "--key") == 0)
            ok = add_key(keys, arguments->flags[i].value, &err);
    ArchiveInput input;
    if (!ok || !archive_input_open(&input, path, 0, 0, &err)) {
        command_failed("%s", err.message);
        return NULL;
    }
    Archive *archive = archive_open(input, keys, &err);
    if (!archive) command_failed("%s: %s", path, err.message);
    return archive;
}

static int list(const Arguments *arguments) {
    Archive *archive = open_named(arguments, &(PakKeys){0});
    if (!archive) return EXIT_FAILED;
    ArchiveSpan all = archive_below(archive, "");
    for (size_t i = 0; i < all.count; i++)
        plain_line(stdout, "%12" PRIu64 "  %s", all.entries[i]->size, all.entries[i]->name);
    archive_close(archive);
    return EXIT_OK;
}

// Makes the folders on the way to `name`. A link among them could lead the file anywhere.
static bool prepare_path(const char *folder, const char *name, char path[OS_PATH_MAX], Error *err) {
    if (!os_join_path(folder, name, path, err)) return false;
    if (os_path_is_alias(folder, name))
        return error_set(err, "%s: on this system that names another file", path);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        OsFileKind kind = os_link_info(path).kind;
        if (kind == OS_LINK)
            return error_set(err, "%s: will not write through a symbolic link", path);
        if (kind != OS_FOLDER && !os_make_folders(path, err)) return false;
        *slash = '/';
    }
    return true;
}

// Reads every entry, and writes it into `folder` unless that is NULL. Returns how many failed.
static size_t read_all(const Archive *archive, const char *archive_path, const char *folder) {
    Buffer bytes = {0};
    size_t failures = 0;
    for (size_t i = 0; i < archive_count(archive); i++) {
        char path[OS_PATH_MAX];
        Error err;
        buffer_clear(&bytes);
        if (archive_read_into(archive, i, &bytes, &err) &&
            (!folder || (prepare_path(folder, archive_entry(archive, i)->name, path, &err) &&
                         os_write_file_quickly(path, buffer_bytes(&bytes), &err))))
            continue;
        command_failed("%s: %s", archive_path, err.message);
        failures++;
    }
    buffer_free(&bytes);
    return failures;
}

// An entry that cannot be read replaces nothing, and is reported when it is extracted.
static bool would_replace(const Archive *archive, size_t index, const char *path) {
    OsFileInfo present = os_link_info(path);
    if (present.kind == OS_MISSING) return false;
    if (present.kind != OS_FILE || present.size != archive_entry(archive, index)->size) return true;
    Buffer ours = {0}, theirs = {0};
    Error unused;
    bool differs = archive_read_into(archive, index, &ours, &unused) &&
                   (!os_read_file(path, &theirs, &unused) ||
                    !bytes_same(buffer_bytes(&ours), buffer_bytes(&theirs)));
    buffer_free(&ours);
    buffer_free(&theirs);
    return differs;
}

// Names each file in `folder` that differs from its entry. Returns how many do.
static size_t report_differing(const Archive *archive, const char *folder) {
    size_t count = 0;
    for (size_t i = 0; i < archive_count(archive); i++) {
        char path[OS_PATH_MAX];
        if (!os_join_path(folder, archive_entry(archive, i)->name, path, &(Error){0}) ||
            !would_replace(archive, i, path))
            continue;
        command_failed("%s differs from the archive's", path);
        count++;
    }
    return count;
}

static const char *what_was_checked(const Archive *archive, const PakKeys *keys) {
    if (keys->has_public_key) return "checksums and signature match";
    if (archive_is_signed(archive)) return "checksums match; --key NAME.pub checks its signature";
    return archive_has_checksums(archive) ? "checksums match" : "complete; it has no checksums";
}

static int verify(const Arguments *arguments) {
    const char *path = arguments->words[1];
    PakKeys keys = {0};
    Archive *archive = open_named(arguments, &keys);
    if (!archive) return EXIT_FAILED;
    size_t count = archive_count(archive), failures = read_all(archive, path, NULL);
    if (failures == 0)
        plain_printf(stdout, "%s: ok, %zu file%s (%s): %s\n", path, count, count == 1 ? "" : "s",
                     archive_format(archive), what_was_checked(archive, &keys));
    archive_close(archive);
    return failures ? command_failed("%s: %zu of %zu files are bad", path, failures, count)
                    : EXIT_OK;
}

static int extract(const Arguments *arguments) {
    const char *path = arguments->words[1], *folder = arguments->words[2];
    if (!*folder) return command_misused(arguments, "the folder's name is empty");
    Archive *archive = open_named(arguments, &(PakKeys){0});
    if (!archive) return EXIT_FAILED;
    if (!arguments_has(arguments, "--force") && report_differing(archive, folder) > 0) {
        archive_close(archive);
        return command_failed(
            "nothing was extracted; name another folder, or replace what differs with --force");
    }
    Error err;
    bool made = os_make_folders(folder, &err);
    size_t count = archive_count(archive), failures = made ? read_all(archive, path, folder) : 0;
    archive_close(archive);
    if (!made) return command_failed("%s", err.message);
    if (failures) return command_failed("%zu of %zu files were not extracted", failures, count);
    plain_printf(stdout, "%s: %zu file%s\n", folder, count, count == 1 ? "" : "s");
    return EXIT_OK;
}

static bool write_key(const char *path, OsDraftKind kind, const Buffer *text, Error *err) {
    OsDraft *draft = os_draft_open(path, kind, err);
    if (draft && os_draft_write(draft, 0, buffer_bytes(text), err))
        return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}

static int keygen(const Arguments *arguments) {
    char paths[2][OS_PATH_MAX + 8];
    snprintf(paths[0], sizeof paths[0], "%s.key", arguments->words[1]);
    snprintf(paths[1], sizeof paths[1], "%s.pub", arguments->words[1]);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (os_link_info(paths[i]).kind != OS_MISSING)
            return command_failed("%s exists already, and a key is never overwritten", paths[i]);
    Buffer signing = {0}, public = {0};
    Error err;
    bool ok = pak_keys_generate(&signing, &public, &err) &&
              write_key(paths[0], OS_DRAFT_SECRET, &signing, &err) &&
              write_key(paths[1], OS_DRAFT_PLAIN, &public, &err);
    buffer_free(&signing);
    buffer_free(&public);
    if (!ok) return command_failed("%s", err.message);
    plain_printf(stdout, "%s signs paks: keep it secret\n%s checks them: ship it with the game\n",
                 paths[0], paths[1]);
    return EXIT_OK;
}

typedef struct {
    const char *name;
    int (*run)(const Arguments *arguments);
    int fewest, most; // Words after the name.
    const char *needs, *flags;
} PakAction;

#define WRITING_FLAGS "--format --sign --encrypt --include --exclude"

static const PakAction actions[] = {
    {"create", pak_create, 2, INT_MAX, "the pak's name, then files or folders", WRITING_FLAGS},
    {"build", pak_build, 1, 1, "one pak list", WRITING_FLAGS},
    {"list", list, 1, 1, "one archive", "--key"},
    {"verify", verify, 1, 1, "one archive", "--key"},
    {"extract", extract, 2, 2, "an archive and a folder", "--key --force"},
    {"keygen", keygen, 1, 1, "one name", ""},
};

static int run_action(const PakAction *action, const Arguments *arguments) {
    int given = arguments->word_count - 1;
    if (given < action->fewest || given > action->most || arguments->rest_count > 0)
        return command_misused(arguments, "pak %s takes %s", action->name, action->needs);
    for (int i = 0; i < arguments->flag_count; i++)
        if (!strstr(action->flags, arguments->flags[i].name))
            return command_misused(arguments, "pak %s does not take %s", action->name,
                                   arguments->flags[i].name);
    return action->run(arguments);
}

static int run(const Arguments *arguments) {
    if (arguments->word_count == 0) return command_misused(arguments, "pak needs an action");
    const char *wanted = arguments->words[0], *names[COUNT_OF(actions) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, wanted) == 0) return run_action(&actions[i], arguments);
        names[i] = actions[i].name;
    }
    Error err;
    error_set(&err, "pak has no action '%s'", wanted);
    nearest_suggest_from(names, wanted, &err);
    return command_misused(arguments, "%s", err.message);
}

const Command pak_command = {
    .name = "pak",
    .usage = "pak create <out> <files or folders>... [--format classic] [--sign NAME.key] "
             "[--encrypt KEY]\n"
             "pak build <list.json> [--sign NAME.key] [--encrypt KEY]\n"
             "pak list|verify <archive> [--key KEY]\n"
             "pak extract <archive> <dir> [--key KEY] [--force]\n"
             "pak keygen <name>",
    .summary = "Make, list, check and unpack paks and other archives",
    .flags =
        (const Flag[]){
            {"--format", "NAME", "ghost (the default) or classic"},
            {"--sign", "NAME.key", "sign the pak with a key from `pak keygen`"},
            {"--encrypt", "KEY", "hide names and contents behind a passphrase"},
            SHIPPING_FLAGS,
            {"--key", "KEY", "a public key's NAME.pub, or a passphrase; give it twice for both"},
            {"--force", NULL, "let extract replace files that differ from the archive's"},
            {0},
        },
    .run = run,
};
