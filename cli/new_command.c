// `ghost new`: copies scripts/template/, and adds the definitions for the language server.
#include "cli/command.h"
#include "core/embedded.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/path.h"
#include "parse/json.h"
#include "save/save.h"
#include "vm/description.h"

#include <sodium.h>
#include <stdio.h>

#define TEMPLATE "scripts/template/"
#define DOT "dot." // Stands for a leading dot, so that the file does not act on Ghost's own tree.
#define DEFINITIONS ".ghost/definitions.lua"

enum { LONGEST_STEM = 64 }; // Bytes of the title in an id.

// False if it is not one of the template's files.
static bool name_in_game(const EmbeddedFile *file, char name[PAK_PATH_MAX]) {
    if (!text_starts_with(file->name, TEMPLATE)) return false;
    const char *rest = file->name + strlen(TEMPLATE);
    snprintf(name, PAK_PATH_MAX, "%s", rest + (text_starts_with(rest, DOT) ? strlen(DOT) - 1 : 0));
    return true;
}

static bool check_free(const char *folder, const char *name, Error *err) {
    char path[OS_PATH_MAX];
    return os_join_path(folder, name, path, err) &&
           (os_link_info(path).kind == OS_MISSING ||
            error_set(err, "%s exists already, so nothing was written", path));
}

static bool check_all_free(const char *folder, Error *err) {
    char name[PAK_PATH_MAX];
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (name_in_game(file, name) && !check_free(folder, name, err)) return false;
    return check_free(folder, ".ghost", err);
}

// Writes and frees the text.
static bool write_file(const char *folder, const char *name, Buffer *text, Error *err) {
    char path[OS_PATH_MAX], parent[OS_PATH_MAX];
    bool ok = (!text->failed || error_out_of_memory(err)) && os_join_path(folder, name, path, err);
    if (ok) snprintf(parent, sizeof parent, "%.*s", (int)(pak_path_base(path) - path), path);
    ok = ok && os_make_folders(parent, err) && os_write_file(path, buffer_bytes(text), err);
    buffer_free(text);
    return ok;
}

// The title and 48 random bits, so that no other game shares the save folder.
static void make_id(const char *title, char id[SAVE_MAX_NAME + 1]) {
    uint8_t bits[6];
    char digits[sizeof bits * 2 + 1], stem[SAVE_MAX_NAME + 1];
    randombytes_buf(bits, sizeof bits);
    saves_make_id(title, stem);
    const char *at = stem, *end = stem + strlen(stem);
    while (at < end && at - stem < LONGEST_STEM) utf8_next(&at, end);
    snprintf(id, SAVE_MAX_NAME + 1, "%.*s-%s", (int)(at - stem), stem,
             sodium_bin2hex(digits, sizeof digits, bits, sizeof bits));
}

// Replaces @ID@ and @TITLE@, which stand inside JSON strings.
static void fill_in(const char *text, const char *title, Buffer *out) {
    json_t *string = json_string(title); // NULL unless it is UTF-8.
    char *quoted = string ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
    while (*text) {
        if (text_starts_with(text, "\"@TITLE@\"")) {
            buffer_append_text(out, quoted ? quoted : "\"Game\"");
            text += strlen("\"@TITLE@\"");
        } else if (text_starts_with(text, "@ID@")) {
            char id[SAVE_MAX_NAME + 1];
            make_id(quoted ? title : "game", id);
            buffer_append_text(out, id);
            text += strlen("@ID@");
        } else {
            buffer_u8(out, (uint8_t)*text++);
        }
    }
    free(quoted);
    json_decref(string);
}

static bool write_game(const char *folder, Error *err) {
    char real[OS_PATH_MAX], name[PAK_PATH_MAX];
    if (!check_all_free(folder, err) || !os_make_folders(folder, err) ||
        !os_real_path(folder, real, err))
        return false;
    if (sodium_init() < 0) return error_set(err, "libsodium could not start");
    Buffer text = {0};
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (!name_in_game(file, name)) continue;
        fill_in((const char *)embedded_find(file->name).data, pak_path_base(real), &text);
        if (!write_file(folder, name, &text, err)) return false;
    }
    return description_write("definitions", &text, err) &&
           write_file(folder, DEFINITIONS, &text, err);
}

static int new_game(const Arguments *arguments) {
    if (arguments->word_count != 1 || !*arguments->words[0])
        return command_misused(arguments, "name one folder for the game");
    const char *folder = arguments->words[0];
    Error err;
    if (!write_game(folder, &err)) return command_failed("%s", err.message);
    plain_printf(stdout, "Made a game in %s. Play it, and edit main.lua while it runs:\n\n",
                 folder);
    Buffer word = {0};
    plain_append_path(&word, folder);
    plain_printf(stdout, "  ghost run%s\n\n", buffer_text(&word));
    buffer_free(&word);
    plain_printf(stdout, "Later: 'ghost test', 'ghost check' and 'ghost export'.\n");
    return EXIT_OK;
}

const Command new_command = {
    .name = "new",
    .usage = "new <dir>",
    .summary = "Start a game, with a test and editor completion. Never overwrites a file.",
    .run = new_game,
};
