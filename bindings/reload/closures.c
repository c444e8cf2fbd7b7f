// A closure that the game made, such as a handler written inside `init`, is in no top level to be
// compared. Its new text is compiled alone, and a closure of that is given the old one's variables.
#include "core/text.h"
#include "reload/unit.h"
#include "syntax/lexer.h"

#include <string.h>

// The place in the edit of the function that came from `old`, or -1.
static int successor(Reload *reload, const Script *script, const Code *old) {
    KeyMap *places = &reload->attempt.places_by_lineage;
    const Codes *codes = &script->edit->codes;
    bool is_listed = key_map_get(places, hash_mix(0, codes->items[0].lineage)) != 0;
    for (size_t i = 0; !is_listed && i < codes->count; i++)
        key_map_put(&reload->scratch, places, hash_mix(0, codes->items[i].lineage), i + 1);
    return (int)key_map_get(places, hash_mix(0, old->lineage)) - 1;
}

static void append_on_one_line(Buffer *out, Bytes source) {
    Lexer lexer = lexer_of(source);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        buffer_append(out, token.text.data, token.text.size);
        buffer_u8(out, ' ');
    }
}

// Declares what the function needs of the locals that it can see, in their order.
static void append_locals(Scratch *scratch, Buffer *out, const Outline *outline,
                          const OutlineFunction *function) {
    ARRAY(const OutlineLocal *) needed = {0};
    for (int i = function->scope; i >= 0; i = outline->locals.items[i].previous) {
        const OutlineLocal *local = &outline->locals.items[i];
        bool is_needed = i == 0 || text_equals(local->name, "_ENV") ||
                         lexer_find_word(function->text, local->name);
        for (size_t n = 0; !is_needed && n < needed.count; n++)
            is_needed = needed.items[n]->constant.data &&
                        lexer_find_word(needed.items[n]->constant, local->name);
        if (is_needed) SCRATCH_PUSH(scratch, &needed, local);
    }
    for (size_t n = needed.count; n-- > 0;) {
        const OutlineLocal *local = needed.items[n];
        buffer_printf(out, "local %.*s ", (int)local->name.size, (const char *)local->name.data);
        if (!local->constant.data) continue;
        buffer_append_text(out, "<const> =");
        append_on_one_line(out, local->constant);
    }
}

// Pushes a chunk that returns a closure of the function, on its true lines, or else false.
static void push_factory(Reload *reload, const Script *script, int place) {
    lua_State *L = reload->scratch.L;
    const OutlineFunction *function = &script->edit->outline.functions.items[place];
    Buffer *text = &reload->scripts.text;
    buffer_clear(text);
    append_locals(&reload->scratch, text, &script->edit->outline, function);
    for (int line = 1; line < function->line; line++) buffer_u8(text, '\n');
    buffer_append_text(text, "return function(");
    Bytes rest = {function->text.data + 1, function->text.size - 1};
    Lexer ahead = lexer_of(rest);
    if (function->is_method)
        buffer_append_text(text, text_equals(lexer_next(&ahead).text, ")") ? "self" : "self,");
    buffer_append(text, rest.data, rest.size);
    const char *name = lua_pushfstring(L, "@%s", script->path);
    if (text->failed || luaL_loadbufferx(L, buffer_text(text), text->size, name, "t") != LUA_OK) {
        lua_settop(L, lua_gettop(L) - !text->failed);
        lua_pushboolean(L, false);
    }
    lua_remove(L, -2);
}

// Pushes the holders of the script's top-level variables, by local's number, and `true` by their
// addresses.
static void push_top_level(Reload *reload, const Script *script) {
    lua_State *L = reload->scratch.L;
    lua_newtable(L);
    ARRAY_EACH (UnitRun *, run, &reload->units) {
        ARRAY_EACH (const Root, root, &(*run)->roots) {
            if ((*run)->files.items[root->file].version != script->edit) continue;
            if (root->local == ROOT_RESULT) continue;
            snapshot_push(L, &(*run)->snapshot, root->value);
            lua_pushboolean(L, true);
            lua_rawsetp(L, -3, lua_upvalueid(L, -2, 1));
            lua_rawseti(L, -2, root->local);
        }
    }
}

static int upvalue_named(lua_State *L, int function, const char *wanted) {
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        lua_pop(L, 1);
        if (strcmp(name, wanted) == 0) return i;
    }
    return 0;
}

typedef struct {
    const Outline *outline;
    int scope;
    int old, new, top_level; // Stack indices.
} Renewal;

// False if the variable is a local of an enclosing function that the old closure did not capture.
static bool join_variable(lua_State *L, const Renewal *renewal, int upvalue, const char *name) {
    int local = outline_resolve(renewal->outline, renewal->scope, text_bytes(name));
    if (local < 0) return false;
    if (lua_rawgeti(L, renewal->top_level, local) != LUA_TNIL) {
        lua_upvaluejoin(L, renewal->new, upvalue, -1, 1);
        return true;
    }
    if (renewal->outline->locals.items[local].constant.data) return true;
    int old = upvalue_named(L, renewal->old, name);
    if (!old || lua_rawgetp(L, renewal->top_level, lua_upvalueid(L, renewal->old, old)) != LUA_TNIL)
        return false;
    lua_upvaluejoin(L, renewal->new, upvalue, renewal->old, old);
    return true;
}

static void stays_old(Reload *reload, Provenance origin, int line, const char *why,
                      const char *name) {
    if (origin.version) origin.version->in_use = true;
    if (!why) return;
    report_notice(reload, origin.script->path, line,
                  "a function that the game holds keeps its old code: %s%s%s", why,
                  name ? name : "", name ? "', which it did not capture" : "");
}

// Pushes the new closure. Otherwise returns the name of the variable that is missing, or "".
static const char *push_renewed(Reload *reload, const Script *script, int place, int old,
                                int factories) {
    lua_State *L = reload->scratch.L;
    const OutlineFunction *function = &script->edit->outline.functions.items[place];
    if (lua_rawgetp(L, factories, script) == LUA_TNIL) {
        lua_pop(L, 1);
        push_top_level(reload, script);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, factories, script);
    }
    int top_level = lua_gettop(L);
    if (lua_rawgetp(L, factories, function) == LUA_TNIL) {
        lua_pop(L, 1);
        push_factory(reload, script, place);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, factories, function);
    }
    if (lua_pcall(L, 0, 1, 0) != LUA_OK) return "";
    Renewal renewal = {&script->edit->outline, function->scope, old, top_level + 1, top_level};
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, renewal.new, i)); i++, lua_settop(L, renewal.new))
        if (!join_variable(L, &renewal, i, name)) return name;
    lua_remove(L, top_level);
    return NULL;
}

// Where an old function of an edited script comes from. `script` is NULL for any other.
static Provenance edited_provenance(Reload *reload, int index) {
    lua_State *L = reload->scratch.L;
    if (lua_iscfunction(L, index)) return (Provenance){0};
    Provenance origin = scripts_identify(L, &reload->scripts, index, false);
    bool is_old = origin.script && origin.script->edit && !reload_has_made(reload, index);
    return is_old && origin.line > 0 ? origin : (Provenance){0};
}

bool closure_renew(Reload *reload, int index, int factories) {
    Provenance origin = edited_provenance(reload, index);
    if (!origin.script) return false;
    int place = origin.code ? successor(reload, origin.script, origin.code) : -1;
    if (place < 0) {
        stays_old(reload, origin, origin.line, "the new source has no match for it", NULL);
        return false;
    }
    const Code *code = &origin.script->edit->codes.items[place];
    if (code->fingerprint == origin.code->fingerprint) return false;
    const char *missing = push_renewed(reload, origin.script, place, index, factories);
    if (!missing) return true;
    const char *why = *missing ? "it now uses the local '" : "it cannot be compiled alone";
    stays_old(reload, origin, code->first_line, code->body == origin.code->body ? NULL : why,
              *missing ? missing : NULL);
    lua_settop(reload->scratch.L, index);
    return false;
}

void closure_note_running(Reload *reload, int index, int line) {
    Provenance origin = edited_provenance(reload, index);
    if (!origin.script) return;
    if (origin.version) origin.version->in_use = true;
    int place = origin.code ? successor(reload, origin.script, origin.code) : -1;
    const Code *code = place >= 0 ? &origin.script->edit->codes.items[place] : NULL;
    if (code && code->body == origin.code->body) return;
    report_notice(
        reload, origin.script->path, code ? code->first_line : origin.line,
        "a running coroutine finishes this call in the old code (it waits at old line %d)", line);
}
