// The check of scripts: their syntax, and what they require.
#include "tools/check/checker.h"

#include "core/text.h"
#include "sandbox/sandbox.h"

#include <stdio.h>

static bool compiles(lua_State *L, const char *file, Bytes source, Error *err) {
    // Lua shortens a long name, so the chunk has none, and its messages start with ":line:".
    bool ok = luaL_loadbufferx(L, (const char *)source.data, source.size, "=", "t") == LUA_OK;
    const char *why = ok ? NULL : lua_tostring(L, -1);
    if (why) error_set(err, "%s%s%s", file, why[0] == ':' ? "" : ": ", why);
    lua_pop(L, 1);
    return ok;
}

static void read_script(Checker *checker, const char *name) {
    CheckReport *report = checker->report;
    const char *file = arena_text(&report->storage, name);
    Buffer bytes = {0}, source = {0};
    Error err;
    report->scripts++;
    bool sound = paks_read(checker->paks, name, &bytes, &err) &&
                 script_decode(buffer_bytes(&bytes), &source, &err) &&
                 compiles(checker->L, name, buffer_bytes(&source), &err);
    if (sound)
        report->failed |= !file || !uses_find(checker->L, file, buffer_bytes(&source),
                                              &report->storage, &checker->found);
    else
        checker_fault(checker, name, 1, &err);
    int bad_line = sound ? utf8_explain_first_bad(buffer_bytes(&source), &err) : 0;
    if (bad_line) checker_warn(checker, name, bad_line, &err);
    buffer_free(&bytes);
    buffer_free(&source);
}

void checker_read_scripts(Checker *checker) {
    ARRAY_EACH (const char *, name, &checker->files.names)
        if (text_has_extension(*name, ".lua") && checker_note(checker, &checker->visited, *name))
            read_script(checker, *name);
    checker_note(checker, &checker->game_scripts, paks_main_script(checker->paks));
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (use->module[0] != '(') checker_note(checker, &checker->game_scripts, use->file);
}

// Gives the script's name in `found`, which is "" if there is none.
static void check_require(Checker *checker, const Use *use, char found[PAK_PATH_MAX]) {
    static const char *const built_in[] = {"_G",      "coroutine", "debug", "io",   "math", "os",
                                           "package", "string",    "table", "utf8", NULL};
    const char *module = use->texts[0];
    *found = 0;
    if (text_index(built_in, module) >= 0) return;
    char stem[PAK_PATH_MAX], name[PAK_PATH_MAX + 16];
    snprintf(stem, sizeof stem, "%s", module + (text_starts_with(module, "./") ? 2 : 0));
    for (char *c = stem; (c = strpbrk(c, ".\\"));) *c = '/';
    static const char *const endings[] = {"/init.lua", ".lua"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        snprintf(name, sizeof name, "%s%s", stem, endings[i]);
        if (paks_has_either_case(checker->paks, name)
                ? pak_path_normalize(name, found, &(Error){0})
                : checker_find_elsewhere(checker, name, found))
            return;
    }
    *found = 0;
    Error why;
    paks_explain_missing(checker->paks, name, &why);
    error_prefix(&why, "module '%s' not found", module);
    checker_report_missing(checker, use, name, &why);
}

// A script that never names `ghost` may be a tool or a library for plain Lua, which finds its
// modules in ways of its own. Once the game requires it, what it requires outside any block counts.
void checker_check_requires(Checker *checker) {
    bool own_search = false;
    ARRAY_EACH (const Use, use, &checker->found.uses)
        own_search |=
            !strcmp(use->module, USE_PACKAGE) && checker_noted(&checker->game_scripts, use->file);
    NameMap required = {0};
    for (bool grew = !own_search; grew;) {
        grew = false;
        ARRAY_EACH (const Use, use, &checker->found.uses) {
            bool counts = checker_noted(&checker->game_scripts, use->file) ||
                          (!use->nested && checker_noted(&required, use->file));
            if (!counts || strcmp(use->module, USE_REQUIRE) != 0 || !use->texts[0]) continue;
            char found[PAK_PATH_MAX];
            check_require(checker, use, found);
            if (*found && !use->excused && !checker->report->failed)
                grew |= checker_note(checker, &required, found);
        }
    }
    name_map_free(&required);
}
