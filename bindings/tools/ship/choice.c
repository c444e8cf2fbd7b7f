// Which of the offered files go in.
#include "tools/ship/ship.h"

#include "core/text.h"
#include "sim/config.h"
#include "sim/mods.h"
#include "tools/ship/private.h"
#include "tools/ship/reach.h"

#include <fnmatch.h>
#include <stdio.h>

enum { MOST_FOLDERS_UP = 6 };

// Patterns

bool shipment_add_pattern(Shipment *shipment, bool includes, const char *text, const char *origin,
                          Error *err) {
    return ARRAY_PUSH(&shipment->patterns, (ShipPattern){text, origin, includes}) ||
           error_out_of_memory(err);
}

// A pattern that matches a folder matches all in it.
static bool matches(const char *pattern, const char *name) {
    if (pak_path_below(pattern, name)) return true;
    const char *deep = strstr(pattern, "**/");
    bool crosses = *pattern == '*' || strstr(pattern, "**");
    int flags = FNM_LEADING_DIR | FNM_CASEFOLD | (crosses ? 0 : FNM_PATHNAME);
    if (!strpbrk(pattern, "*?[")) return false;
    if (fnmatch(pattern, name, flags) == 0) return true;
    if (deep) {
        char shallow[PAK_PATH_MAX];
        snprintf(shallow, sizeof shallow, "%.*s%s", (int)(deep - pattern), pattern, deep + 3);
        return *shallow && matches(shallow, name);
    }
    return !strchr(pattern, '/') && strchr(name, '/') && matches(pattern, strchr(name, '/') + 1);
}

static void apply_pattern(Shipment *shipment, ShipPattern *pattern) {
    char normal[PAK_PATH_MAX];
    Error unused;
    if (!pak_path_normalize(pattern->text + (pattern->text[0] == '/'), normal, &unused) || !*normal)
        return;
    ARRAY_EACH (ShipFile, file, &shipment->files) {
        if (!matches(normal, file->file.name)) continue;
        pattern->matched = true;
        *(pattern->includes ? &file->asked_for : &file->excluded) = true;
    }
}

bool shipment_check_patterns(const Shipment *shipment, Error *err) {
    ARRAY_EACH (const ShipPattern, pattern, &shipment->patterns)
        if (!pattern->matched)
            return error_set(err, "%s '%s' matches no file; patterns start at the top folder",
                             pattern->origin, pattern->text);
    return true;
}

static void apply_listed(Shipment *shipment, Node root, const char *key, bool strict) {
    for (NodeList names = config_names(root, key); node_next(&names);) {
        ShipPattern pattern = {node_as_text(names.item), .includes = strcmp(key, "include") == 0};
        apply_pattern(shipment, &pattern);
        if (strict && !pattern.matched)
            node_fail(root, key, "%s '%s' matches no file", key, pattern.text);
    }
}

// The game's folder stands for the executable's, so what is looked for there stays outside.
static void mark_beside(Shipment *shipment, Node root) {
    const json_t *mods = node_child(root, "mods").json;
    bool has_mods = json_is_true(mods) || json_is_object(mods);
    ARRAY_EACH (ShipFile, file, &shipment->files) {
        const char *name = file->file.name;
        if (has_mods && pak_path_below(MODS_FOLDER, name)) file->privacy |= PRIVATE_BESIDE;
        NODE_EACH (pak, node_child(root, "paks"), NODE_LIST) {
            const char *given = node_as_text(node_child(pak.item, "pattern"));
            char pattern[PAK_PATH_MAX];
            if (given && pak_path_normalize(given, pattern, &(Error){0}) &&
                fnmatch(pattern, name, FNM_PATHNAME | FNM_CASEFOLD) == 0) {
                file->privacy |= PRIVATE_BESIDE;
                file->excluded = file->asked_about = true;
            }
        }
    }
}

static bool apply_config(Shipment *shipment, const ShipFile *config, Error *err) {
    Buffer bytes = {0};
    JsonFile json;
    ship_file_read(config, SIZE_MAX, &bytes);
    Node root = node_parse_json(&(Reading){err}, &json, config->file.name, buffer_bytes(&bytes));
    buffer_free(&bytes);
    // What stayed out of a game's archive is no longer there to match.
    bool strict = config->file.path != NULL;
    apply_listed(shipment, root, "include", strict);
    apply_listed(shipment, root, "exclude", strict);
    mark_beside(shipment, root);
    json_file_free(&json);
    return node_ok(root);
}

// The choice

static ShipFile *find_main_script(const Shipment *shipment) {
    if (shipment->main_script) return shipment_find(shipment, shipment->main_script);
    ShipFile *script = shipment_find(shipment, "main.lua");
    return script ? script : shipment_find(shipment, "main.LUA");
}

static void judge_content(ShipFile *file) {
    Buffer head = {0};
    ship_file_read(file, PRIVATE_HEAD_SIZE, &head);
    file->privacy |= private_by_content(buffer_bytes(&head), file->file.path);
    buffer_free(&head);
}

static bool decide(const Shipment *shipment, ShipFile *file, Error *err) {
    // Of the files around a single script, only those that it may mean are opened.
    if (shipment->only_named && file->reached) {
        unsigned by_name = file->privacy;
        judge_content(file);
        file->reached = file->named_by || file->privacy == by_name;
    }
    bool wanted = file->reached || file->asked_for || !shipment->only_named;
    const char *obstacle =
        file->privacy & PRIVATE_SIGNING_KEY ? "it is a secret signing key" : file->obstacle;
    if (file->required && !file->asked_about && (obstacle || file->excluded))
        return error_set(err, "%s names %s, which cannot go in: %s", file->named_by,
                         file->file.name, obstacle ? obstacle : "it is excluded");
    file->chosen = wanted && !obstacle && !file->excluded &&
                   (!file->privacy || file->reached || file->asked_for);
    return true;
}

bool shipment_choose(Shipment *shipment, Error *err) {
    ShipFile *script = find_main_script(shipment);
    bool has_private = false;
    ARRAY_EACH (ShipPattern, pattern, &shipment->patterns) apply_pattern(shipment, pattern);
    ARRAY_EACH (ShipFile, file, &shipment->files) {
        if (!script || !config_is_file(file->file.name) || file->obstacle) continue;
        if (!apply_config(shipment, file, err)) return false;
    }
    ARRAY_EACH (ShipFile, file, &shipment->files) {
        const char *name = file->file.name;
        if (!script) file->privacy &= ~(unsigned)PRIVATE_IN_GAME;
        if (script && file != script && strcmp(name, "main.lua") == 0 && shipment->main_script)
            file->obstacle = "the exported script takes its name";
        if (!shipment->only_named) judge_content(file);
        has_private |= file->privacy != 0;
        bool starts = script && (file == script || config_is_file(name));
        file->required = starts;
        file->named_by = starts ? "the game" : NULL;
        file->reached = starts || file->asked_for || (!script && !file->privacy);
    }
    if ((script || has_private) && !reach_follow(shipment, err)) return false;
    ARRAY_EACH (ShipFile, file, &shipment->files)
        if (!decide(shipment, file, err)) return false;
    return true;
}

static bool find_game_around(const char *path, char folder[OS_PATH_MAX]) {
    char script[OS_PATH_MAX];
    Error unused;
    if (!os_real_path(path, folder, &unused)) return false;
    char *slash;
    for (int i = 0; i < MOST_FOLDERS_UP && (slash = strrchr(folder, '/')) > folder; i++) {
        *slash = 0;
        if (os_join_path(folder, "main.lua", script, &unused) &&
            os_file_info(script).kind == OS_FILE)
            return true;
    }
    return false;
}

void shipment_consult_game(Shipment *shipment) {
    if (find_main_script(shipment)) return;
    Shipment game = {.only_named = true};
    char folder[OS_PATH_MAX] = "", real[OS_PATH_MAX];
    Error unused; // A fault of the game's is for its own export to report.
    ARRAY_EACH (ShipFile, file, &shipment->files) {
        if (!file->privacy || !os_real_path(file->file.path, real, &unused)) continue;
        if (!*folder || !pak_path_below(folder, real)) {
            shipment_clear(&game);
            if (!find_game_around(real, folder))
                *folder = 0;
            else if (shipment_offer(&game, folder, "", true, &unused))
                shipment_choose(&game, &unused);
        }
        const ShipFile *same = *folder ? shipment_find(&game, pak_path_below(folder, real)) : NULL;
        file->asked_for |= same && same->reached;
    }
    shipment_free(&game);
}

bool shipment_pack(const Shipment *shipment, PakFiles *out, Error *err) {
    const ShipFile *script = shipment->main_script ? find_main_script(shipment) : NULL;
    ARRAY_EACH (const ShipFile, offered, &shipment->files) {
        const PakFile *file = &offered->file;
        const char *name = offered == script ? "main.lua" : file->name;
        if (offered->chosen &&
            !(file->path ? pak_files_add(out, file->path, name, err)
                         : pak_files_add_bytes(out, name, (Bytes){file->data, file->size}, err)))
            return false;
    }
    return true;
}
