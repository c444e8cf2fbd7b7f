// A closure that the game made, such as a handler written inside `init`, is in no top level to be
// compared. A closure of its new code is given the old one's variables.
#include "reload/unit.h"

#include <string.h>

int version_find(Reload *reload, const Version *version, uint32_t lineage) {
    KeyMap *places = &reload->attempt.places_by_lineage;
    const uint32_t *lineages = version->lineages.items;
    bool is_listed = key_map_get(places, hash_mix(key_of(version), lineages[0])) != 0;
    for (size_t i = 0; !is_listed && i < version->lineages.count; i++)
        key_map_put(&reload->scratch, places, hash_mix(key_of(version), lineages[i]), i + 1);
    return (int)key_map_get(places, hash_mix(key_of(version), lineage)) - 1;
}

int closure_push_successor(Reload *reload, Script *script, uint32_t lineage) {
    lua_State *L = reload->scratch.L;
    int place = version_find(reload, script->edit, lineage);
    if (place < 0) return 0;
    reload_push_swaps(L);
    if (lua_rawgetp(L, -1, script) == LUA_TNIL) {
        version_push_chunk(L, &reload->scripts, script, script->edit);
        lua_copy(L, -1, -2);
        lua_rawsetp(L, -3, script);
    }
    lua_pushinner(L, place);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return script->edit->outline.functions.items[place].line;
}

// Pushes a holder of the last top-level variable of that name, if the edit has one.
static bool push_top_level(Reload *reload, const Script *script, const char *name) {
    const UnitRun *run = script->edit_run;
    for (size_t i = run ? run->roots.count : 0; i-- > 0;) {
        const Root *root = &run->roots.items[i];
        if (run->files.items[root->file].script != script || !root->name ||
            strcmp(root->name, name) != 0)
            continue;
        snapshot_push(reload->scratch.L, &run->snapshot, root->value);
        return true;
    }
    return false;
}

// The new closure follows the old on the stack. Returns the name of a variable that is out of
// reach.
static const char *join_variables(Reload *reload, const Script *script, int old) {
    lua_State *L = reload->scratch.L;
    const char *name, *other;
    for (int i = 1, new = old + 1; (name = lua_getupvalue(L, new, i)); i++, lua_settop(L, new)) {
        int place = 0;
        while ((other = lua_getupvalue(L, old, ++place)) && strcmp(other, name) != 0) lua_pop(L, 1);
        if (other && lua_isouter(L, old, place) == lua_isouter(L, new, i))
            lua_upvaluejoin(L, new, i, old, place);
        else if (lua_isouter(L, new, i) && push_top_level(reload, script, name))
            lua_upvaluejoin(L, new, i, -1, 1);
        else
            return name;
    }
    return NULL;
}

// The edited script that an old function comes from, or NULL. Sets `*line` to where it starts.
static Script *edited_script(Reload *reload, int index, int *line) {
    lua_State *L = reload->scratch.L;
    lua_Debug about;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &about);
    Script *script = scripts_of_chunk(&reload->scripts, about.source);
    *line = about.linedefined;
    return script && script->edit && *line > 0 && !reload_has_made(reload, index) ? script : NULL;
}

bool closure_renew(Reload *reload, int index, bool may_run) {
    static const char stale[] = "a function that the game holds keeps its old code";
    lua_State *L = reload->scratch.L;
    int line;
    Script *script = edited_script(reload, index, &line);
    if (!script) return false;
    const lua_Code *old = lua_tocode(L, index);
    int new_line = closure_push_successor(reload, script, old->tag);
    if (!new_line && may_run)
        report_stale(reload, script->path, line, "%s: the new source has no match for it", stale);
    if (new_line && lua_tocode(L, -1)->fingerprint != old->fingerprint) {
        const char *missing = join_variables(reload, script, index);
        if (!missing) return true;
        if (may_run && lua_tocode(L, index + 1)->body != old->body)
            report_stale(reload, script->path, new_line,
                         "%s: it now uses the local '%s', which it did not capture", stale,
                         missing);
    }
    lua_settop(L, index);
    return false;
}

void closure_note_running(Reload *reload, int index, int waits_at) {
    lua_State *L = reload->scratch.L;
    int line;
    Script *script = edited_script(reload, index, &line);
    if (!script) return;
    int new_line = closure_push_successor(reload, script, lua_tocode(L, index)->tag);
    if (!new_line || lua_tocode(L, -1)->body != lua_tocode(L, index)->body)
        report_stale(
            reload, script->path, new_line ? new_line : line,
            "a running coroutine finishes this call in the old code (it waits at old line %d)",
            waits_at);
    lua_settop(L, index);
}
