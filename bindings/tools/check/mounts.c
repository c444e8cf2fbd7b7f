// Mounting what a game's scripts would, so that the names inside are known.
#include "tools/check/checker.h"

#include "core/text.h"

#include <stdio.h>
#include <strings.h>

static bool list_files(Checker *checker, Error *err) {
    OsListing *files = &checker->files;
    os_listing_free(files);
    if (!paks_list_files(checker->paks, "", files, err)) return false;
    size_t kept = 0;
    ARRAY_EACH (const char *, name, &files->names)
        if (!pak_path_is_hidden(*name)) files->names.items[kept++] = *name;
    files->names.count = kept;
    return true;
}

static bool read_new_files(Checker *checker, Error *err) {
    if (!list_files(checker, err)) return false;
    size_t known = checker->found.uses.count;
    checker_read_scripts(checker);
    for (size_t i = known; i < checker->found.uses.count; i++) {
        const Use *use = &checker->found.uses.items[i];
        bool asks = use_is(use, "pak", "has") || use_is(use, "pak", "has_folder") ||
                    use_is(use, "assets", "has") || use_is(use, "save", "write_file");
        if (asks && use->texts[0]) checker_note(checker, &checker->optional, use->texts[0]);
    }
    return true;
}

// False unless all that matters of them is literal.
static bool read_mount_options(const Use *use, MountDesc *desc) {
    if (use->arguments.count < 2) return true;
    const Argument *options = &use->arguments.items[1];
    for (size_t i = 0; i < options->count; i++) {
        const char *key = options->items[i].key ? options->items[i].key : "";
        const char **field = strcmp(key, "at") == 0           ? &desc->at
                             : strcmp(key, "key") == 0        ? &desc->key
                             : strcmp(key, "public_key") == 0 ? &desc->public_key
                                                              : NULL;
        if (field && !(*field = options->items[i].text)) return false;
    }
    return options->is_table;
}

static void follow_mount(Checker *checker, const Use *use, NameMap *mounted) {
    const char *path = use->texts[0];
    MountDesc desc = {.by_script = true};
    if (!path || !read_mount_options(use, &desc)) {
        checker->computes_mounts = true;
        return;
    }
    Error err;
    error_set(&err, "%s\n%s", path, desc.at ? desc.at : "");
    if (!checker_note(checker, mounted, err.message)) return;
    if (paks_mount_inside(checker->paks, path, NULL, &desc, NULL, &err)) return;
    checker->has_closed_paks |= use->excused || checker_noted(&checker->optional, path);
    if (!paks_has(checker->paks, path)) {
        checker_report_missing(checker, use, path, &err);
    } else if (!use->excused) {
        checker_fault(checker, use->file, use->line, &err);
        checker->has_closed_paks = true;
    }
}

// "data/stage.pak" appears as the folder "data/stage", unless there is one that it was built from.
static void open_archives(Checker *checker) {
    ARRAY_EACH (const char *, name, &checker->files.names) {
        size_t ending = pak_path_archive_ending(*name);
        char at[PAK_PATH_MAX];
        snprintf(at, sizeof at, "%.*s", (int)(strlen(*name) - ending), *name);
        if (ending > 0 && !paks_has_folder(checker->paks, at))
            checker->has_closed_paks |=
                !paks_mount_inside(checker->paks, *name, NULL,
                                   &(MountDesc){.at = at, .by_script = true}, NULL, &(Error){0});
    }
}

bool checker_follow_mounts(Checker *checker, Error *err) {
    NameMap mounted = {0};
    bool ok = true, opened = false;
    size_t followed = 0;
    for (uint64_t seen = 0; ok && seen != paks_revision(checker->paks);) {
        seen = paks_revision(checker->paks);
        ok = read_new_files(checker, err);
        for (; followed < checker->found.uses.count; followed++) {
            const Use *use = &checker->found.uses.items[followed];
            if (use_is(use, "pak", "mount") && !use->aliasing && !pak_path_is_test(use->file))
                follow_mount(checker, use, &mounted);
        }
        if (checker->computes_mounts && !opened) open_archives(checker);
        opened = checker->computes_mounts;
    }
    name_map_free(&mounted);
    return ok;
}

// Finds a file or folder whose path ends with these whole parts.
static bool find_ending(const Checker *checker, const char *ending, char found[PAK_PATH_MAX]) {
    size_t length = strlen(ending);
    ARRAY_EACH (const char *, file, &checker->files.names) {
        for (const char *at = *file; length > 0 && (at = strstr(at, ending)); at++) {
            if ((at > *file && at[-1] != '/') || (at[length] && at[length] != '/')) continue;
            snprintf(found, PAK_PATH_MAX, "%.*s", (int)(at + length - *file), *file);
            return true;
        }
    }
    return false;
}

bool checker_find_elsewhere(const Checker *checker, const char *name, char found[PAK_PATH_MAX]) {
    char normal[PAK_PATH_MAX];
    if (!checker->computes_mounts || !pak_path_normalize(name, normal, &(Error){0})) return false;
    if (find_ending(checker, normal, found)) return true;
    // A first folder that the game does not have may be the place of a mount.
    char *slash = strchr(normal, '/');
    if (!slash) return false;
    *slash = 0;
    return !find_ending(checker, normal, found) && find_ending(checker, slash + 1, found);
}

static bool differs_in_case(const Checker *checker, const char *name) {
    ARRAY_EACH (const char *, file, &checker->files.names)
        if (strcasecmp(*file, name) == 0) return true;
    return false;
}

// A folder with a main.lua may be a game of its own, such as a tool, whose names start there.
static bool is_in_inner_game(const Checker *checker, const char *script, const char *name) {
    char folder[PAK_PATH_MAX], path[PAK_PATH_MAX];
    Error unused;
    snprintf(folder, sizeof folder, "%s", script);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = 0;
        if (pak_path_join(folder, "main.lua", path, &unused) &&
            paks_has_either_case(checker->paks, path) &&
            pak_path_join(folder, name, path, &unused) && paks_has(checker->paks, path))
            return true;
    }
    return false;
}

void checker_report_missing(Checker *checker, const Use *use, const char *name, const Error *why) {
    bool unsure = checker->has_closed_paks || pak_path_is_test(use->file) ||
                  is_in_inner_game(checker, use->file, name) ||
                  checker_noted(&checker->optional, name) ||
                  (checker->lacks_bare_names && !strpbrk(name, "./"));
    if (!use->excused && (!unsure || differs_in_case(checker, name)))
        checker_fault(checker, use->file, use->line, why);
}
