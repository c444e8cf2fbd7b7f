// `init` does not run again, so an edit to what it used cannot apply. This finds such edits, among
// `init` and the functions that wrote to a table or a variable while it ran.
#include "core/checksum.h"
#include "reload/slot.h"
#include "reload/unit.h"
#include "syntax/lexer.h"

static void note_function(Reload *reload, const lua_Debug *about, const lua_Code *code) {
    Script *script = scripts_of_chunk(&reload->scripts, about->source);
    if (script && code->tag && about->linedefined > 0)
        (void)ARRAY_PUSH(&reload->starters, (Starter){script, *code});
}

void startup_note_function(lua_State *L, const lua_Code *code) {
    lua_Debug about;
    if (reload_of(L)->is_in_init && lua_getstack(L, 0, &about) && lua_getinfo(L, "S", &about))
        note_function(reload_of(L), &about, code);
}

void reload_watch_init(lua_State *L, bool begins) {
    if (!reload_of(L)) return;
    lua_watchall(L, reload_of(L)->is_in_init = begins);
    if (!begins || !slot_is_lua_function(L, -1)) return;
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    note_function(reload_of(L), &about, lua_tocode(L, -1));
}

static uint64_t key_of_name(const Script *owner, Bytes name) {
    return checksum_add(owner ? owner->place + 1 : 0, name.data, name.size);
}

void startup_note_change(Reload *reload, const Script *script, Bytes name) {
    key_map_put(&reload->scratch, &reload->attempt.changed_names, key_of_name(script, name), 1);
}

typedef struct {
    const OutlineFunction *inner, *end; // Those that start later.
    Lexer lexer;
} OwnTokens;

static OwnTokens own_tokens(const Version *version, int place) {
    const OutlineFunction *functions = version->outline.functions.items;
    return (OwnTokens){functions + place + 1, functions + version->outline.functions.count,
                       lexer_of(functions[place].text)};
}

// Of a function within, only the word `function` is given.
static Token next_token(OwnTokens *tokens) {
    Token token = lexer_next(&tokens->lexer);
    for (; tokens->inner < tokens->end && tokens->inner->text.data < tokens->lexer.at;
         tokens->inner++)
        tokens->lexer.at =
            MAX(tokens->lexer.at, tokens->inner->text.data + tokens->inner->text.size);
    return token;
}

// Code that was only deleted leaves nothing undone. The same tokens compile to other code if a
// <const> has changed.
static void compare(Reload *reload, Starter *starter, OwnTokens old, OwnTokens new, int line) {
    Script *script = starter->script;
    bool has_additions = false, has_deletions = false;
    for (Token before = {0}, token; (token = next_token(&new)).kind != TOKEN_END; before = token) {
        for (Token other;
             !has_additions && !bytes_same((other = next_token(&old)).text, token.text);
             has_deletions = true)
            has_additions = other.kind == TOKEN_END;
        Lexer ahead = new.lexer;
        const KeyMap *changed = &reload->attempt.changed_names;
        if (token.kind == TOKEN_WORD && !token_is(lexer_next(&ahead), "=") &&
            (key_map_get(changed, key_of_name(NULL, token.text)) ||
             (!token_is(before, ".") && key_map_get(changed, key_of_name(script, token.text)))))
            report_stale(reload, script->path, line,
                         "init has already used '%.*s' here, and what it made keeps the old value",
                         (int)token.text.size, (const char *)token.text.data);
    }
    if (!script->edit || !closure_push_successor(reload, script, starter->code.tag)) return;
    lua_Code code = *lua_tocode(reload->scratch.L, -1);
    lua_pop(reload->scratch.L, 1);
    if (has_additions || (!has_deletions && code.own != starter->code.own &&
                          code.upvalues == starter->code.upvalues))
        report_stale(reload, script->path, line,
                     "this function has changed, but init has already run it");
    starter->code = code;
}

void startup_report(Reload *reload) {
    ARRAY_EACH (Starter, starter, &reload->starters) {
        Script *script = starter->script;
        if (!script->edit && reload->attempt.changed_names.count == 0) continue;
        if (script->current->lineages.count == 0) continue;
        version_describe(&reload->scratch, script->current);
        const Version *new = script->edit ? script->edit : script->current;
        int from = version_find(reload, script->current, starter->code.tag);
        int to = version_find(reload, new, starter->code.tag);
        if (from >= 0 && to >= 0)
            compare(reload, starter, own_tokens(script->current, from), own_tokens(new, to),
                    new->outline.functions.items[to].line);
    }
}
