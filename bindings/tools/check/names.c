// The check of the names that a game chooses itself: actions, globals, and the parts of sheets.
#include "tools/check/checker.h"

#include "assets/sheet.h"
#include "core/nearest.h"
#include "core/text.h"

// Actions

void checker_bind_actions(Checker *checker) {
    Error unused;
    checker->computes_actions |= checker->has_closed_paks;
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (use_is(use, "input", "bind") && !use->aliasing)
            checker->computes_actions |=
                !use->texts[0] ||
                !input_bind(checker->input, use->texts[0], 0, &(Binding){0}, &unused);
}

// Whether a script has the word in any other place than a call of ghost.input, where it may be
// bound in a way that cannot be followed.
static bool is_written_elsewhere(const Checker *checker, const char *word) {
    uint32_t count = 0, in_calls = 0;
    name_map_get(&checker->found.words, word, &count);
    ARRAY_EACH (const Use, use, &checker->found.uses)
        for (size_t i = 0; strcmp(use->module, "input") == 0 && i < use->arguments.count; i++)
            in_calls += use->arguments.items[i].text && !strcmp(use->arguments.items[i].text, word);
    return count > in_calls;
}

void checker_check_action(Checker *checker, const Use *use, const Argument *name) {
    Error err;
    if (!name->text || use_is(use, "input", "bind") ||
        input_find(checker->input, name->text, &(InputName){0}, &err))
        return;
    bool is_elsewhere = is_written_elsewhere(checker, name->text);
    if (strchr(name->text, ':') || (!checker->computes_actions && !is_elsewhere)) {
        checker_fault(checker, use->file, name->line, &err);
        return;
    }
    if (checker->computes_actions) {
        Nearest nearest = nearest_to(name->text);
        for (int i = 0; i < input_action_count(checker->input); i++)
            nearest_offer(&nearest, input_action_name(checker->input, i));
        const NameMap *words = &checker->found.words;
        for (size_t i = 0; !is_elsewhere && i < words->capacity; i++)
            if (words->entries[i].name && strcmp(words->entries[i].name, name->text) != 0)
                nearest_offer(&nearest, words->entries[i].name);
        if (is_elsewhere || !nearest_is_slip(&nearest) || strpbrk(name->text, "0123456789")) return;
        error_set(&err, "no script names the action '%s'", name->text);
        nearest_suggest(&nearest, &err);
    }
    checker_warn(checker, use->file, name->line, &err);
}

// Globals

enum { SET = 1, SET_AT_TOP = 2, TESTED = 4 };

static uint32_t facts_of(const NameMap *globals, const char *name) {
    uint32_t facts = 0;
    name_map_get(globals, name, &facts);
    return facts;
}

static void add_facts(Checker *checker, NameMap *globals, const char *name, uint32_t facts) {
    checker->report->failed |= !name_map_put(globals, name, facts_of(globals, name) | facts);
}

// A library may name what only other versions of Lua have, and a data file what its loader gives
// it. So outside the game's own scripts, only a name that is nearly another one is reported.
static void check_global(Checker *checker, const NameMap *globals, const GlobalUse *use,
                         bool any_may_be_set) {
    static const char *const of_other_luas[] = {
        "unpack", "loadstring", "getfenv", "setfenv", "module", "newproxy", "bit32", "love", NULL};
    uint32_t facts = facts_of(globals, use->name);
    bool is_games = checker_noted(&checker->game_scripts, use->file);
    if (!is_games && text_index(of_other_luas, use->name) >= 0) return;
    if (use->sets ? !use->like_local || !is_games || facts & SET_AT_TOP : facts & SET) return;
    Nearest nearest = nearest_to(use->name);
    if (use->like_local) nearest_offer(&nearest, use->like_local);
    for (size_t i = 0; !use->like_local && i < globals->capacity; i++)
        if (globals->entries[i].name && globals->entries[i].value & SET)
            nearest_offer(&nearest, globals->entries[i].name);
    bool may_be_nil = facts & TESTED;
    if (nearest_is_slip(&nearest) ? may_be_nil && !is_games && !use->like_local
                                  : may_be_nil || !is_games || any_may_be_set)
        return;
    Error err;
    error_set(&err, use->sets ? "this sets a global, '%s'" : "no script sets the global '%s'",
              use->name);
    nearest_suggest(&nearest, &err);
    checker_warn(checker, use->file, use->line, &err);
}

void checker_check_globals(Checker *checker) {
    lua_State *L = checker->L;
    NameMap globals = {0};
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        add_facts(checker, &globals, lua_tostring(L, -2), SET | SET_AT_TOP);
    lua_pop(L, 1);
    add_facts(checker, &globals, "ghost", SET | SET_AT_TOP);
    bool any_may_be_set = checker->has_closed_paks;
    ARRAY_EACH (const GlobalUse, use, &checker->found.globals) {
        any_may_be_set |= !use->name;
        uint32_t set = use->nested ? SET : SET | SET_AT_TOP;
        if (use->name)
            add_facts(checker, &globals, use->name, use->sets ? set : use->tested ? TESTED : 0);
    }
    ARRAY_EACH (const GlobalUse, use, &checker->found.globals)
        if (use->name && !use->excused) check_global(checker, &globals, use, any_may_be_set);
    name_map_free(&globals);
}

// Sheets

// `part` is "frame", "animation" or "slice". The other names are offered to `nearest`, if given.
static bool has_part(const Sheet *sheet, const char *part, const char *wanted, Nearest *nearest) {
    uint32_t count = *part == 'f'   ? sheet->frame_count
                     : *part == 'a' ? sheet->animation_count
                                    : sheet->slice_count;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = *part == 'f'   ? sheet->frames[i].name
                           : *part == 'a' ? sheet->animations[i].name
                                          : sheet->slices[i].name;
        if (strcmp(name, wanted) == 0) return true;
        if (nearest) nearest_offer(nearest, name);
    }
    return false;
}

static bool any_has_part(const Checker *checker, const char *part, const char *wanted,
                         Nearest *nearest) {
    AssetInfo info;
    for (uint32_t cursor = 0; assets_next(checker->assets, &cursor, &info);) {
        const Sheet *sheet = assets_sheet(checker->assets, info.handle);
        if (sheet && has_part(sheet, part, wanted, nearest)) return true;
    }
    return false;
}

// A variable may come to hold another sheet, so a name that any sheet has is at most a warning.
static void check_part(Checker *checker, const Use *use, bool computes_sheets) {
    const char *file = use->arguments.items[0].sheet, *name = use->arguments.items[1].text;
    Error err;
    Handle handle = {0};
    if (file && !assets_load(checker->assets, &sheet_kind, file, 0, &handle, &err)) return;
    const Sheet *sheet = file ? assets_sheet(checker->assets, handle) : NULL;
    if (sheet && has_part(sheet, use->member, name, NULL)) return;
    bool any_has = any_has_part(checker, use->member, name, NULL);
    Nearest nearest = nearest_to(name);
    if (sheet) {
        has_part(sheet, use->member, name, &nearest);
        error_set(&err, "the sheet '%s' has no %s '%s'", file, use->member, name);
    } else {
        if (any_has) return;
        any_has_part(checker, use->member, name, &nearest);
        if (computes_sheets && !nearest_is_slip(&nearest)) return;
        error_set(&err, "no sheet that the game names has the %s '%s'", use->member, name);
    }
    nearest_suggest(&nearest, &err);
    (file && !any_has ? checker_fault : checker_warn)(checker, use->file, use->line, &err);
}

void checker_check_sheet_parts(Checker *checker) {
    static const char *const parts[] = {"frame", "animation", "slice", NULL};
    bool computes_sheets = checker->has_closed_paks || checker->computes_mounts;
    ARRAY_EACH (const Use, use, &checker->found.uses)
        computes_sheets |= (use_is(use, "assets", "sheet") && !use->aliasing && !use->texts[0]) ||
                           use_is(use, "assets", "get");
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (strcmp(use->module, "assets") == 0 && use->arguments.count > 1 && !use->excused &&
            use->member && text_index(parts, use->member) >= 0 && use->arguments.items[1].text)
            check_part(checker, use, computes_sheets);
}
