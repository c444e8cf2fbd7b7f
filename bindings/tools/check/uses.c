#include "tools/check/scan.h"

#include "core/nearest.h"

#include <stdio.h>

enum { MOST_NAMES = 200 }; // In one `local` statement: Lua's own limit.

enum { LONGEST_WORD = 64 };

static bool take(Scan *scan, const char *text) {
    bool found = is(scan, 0, text);
    scan->at += found;
    return found;
}

// Scopes

static Scope *innermost(const Scan *scan) { return &scan->scopes.items[scan->scopes.count - 1]; }

static void open_scope(Scan *scan, Scope scope) {
    scope.first_local = scan->locals.count;
    scope.excused |= scan->scopes.count > 0 && innermost(scan)->excused;
    scan->failed |= !ARRAY_PUSH(&scan->scopes, scope);
}

static void close_scope(Scan *scan) {
    if (scan->scopes.count == 1) return;
    scan->locals.count = innermost(scan)->first_local;
    scan->scopes.count--;
}

static void declare(Scan *scan, Bytes name, Meaning meaning) {
    scan->failed |= !ARRAY_PUSH(&scan->locals, (Local){name, meaning});
}

// Declares a list of names whose values are unknown.
static void declare_names(Scan *scan) {
    do {
        if (peek(scan, 0).kind == TOKEN_WORD || is(scan, 0, "...")) {
            declare(scan, peek(scan, 0).text, (Meaning){0});
            scan->at++;
        }
    } while (take(scan, ","));
}

// Uses

static bool line_asks_to_skip(Token token) {
    const char *text = (const char *)token.text.data; // The source ends with a NUL.
    const char *mark = memmem(text, strcspn(text, "\r\n"), "check:", strlen("check:"));
    if (!mark) return false;
    mark += strlen("check:");
    return text_starts_with(mark + strspn(mark, " \t"), "skip");
}

static bool is_excused(const Scan *scan, Token token) {
    return innermost(scan)->excused || line_asks_to_skip(token);
}

static const char *word_of(Bytes text, char word[LONGEST_WORD + 1]) {
    snprintf(word, LONGEST_WORD + 1, "%.*s", (int)MIN(text.size, LONGEST_WORD), text.data);
    return word;
}

// Whether the name here is one of those before the "=" of an assignment.
static bool is_assigned(const Scan *scan) {
    int ahead = 1;
    while (!innermost(scan)->is_table && is(scan, ahead, ",") && ahead < MOST_NAMES)
        for (ahead += 2; scan_is_any(scan, ahead, ". [");)
            ahead = is(scan, ahead, ".") ? ahead + 2 : scan_skip_to(scan, ahead + 1, "]") + 1;
    return is(scan, ahead, "=");
}

// For `_G.name = …`, `_G[…] = …` and `rawset(_G, …)`. Whatever else is given `_G` may set any.
static void note_globals_table(Scan *scan) {
    GlobalUse use = {scan->file, .sets = true};
    if (is(scan, 1, ".")) {
        if (!scan_is_any(scan, 3, "= ,") && !is(scan, -1, "function")) return;
        use.name = scan_keep(scan, peek(scan, 2).text);
    } else if (is(scan, 1, "[") || is(scan, -2, "rawset")) {
        if (is(scan, 1, "[") && !is(scan, scan_skip_to(scan, 2, "]") + 1, "=")) return;
        use.name = scan_is_any(scan, 3, "] ,") ? scan_literal(scan, 2) : NULL;
    } else if (scan_is_any(scan, -2, "rawget pairs next")) {
        return;
    }
    scan->failed |= !ARRAY_PUSH(&scan->out->globals, use);
}

// Notes the name here, if it is a global's.
static void note_global(Scan *scan, bool sets) {
    Token token = peek(scan, 0);
    if (is(scan, 0, "_G")) note_globals_table(scan);
    if (scan->has_own_globals || scan_find_local(scan, token.text) ||
        scan_is_any(scan, 0, "and break false if in nil not or return true while"))
        return;
    GlobalUse use = {scan->file,
                     token.line,
                     scan_keep(scan, token.text),
                     .sets = sets,
                     .nested = scan->scopes.count > 1,
                     .excused = is_excused(scan, token)};
    if (!use.name) return;
    use.tested = scan_is_any(scan, 1, "or and then == ~=") || is(scan, -2, "type") ||
                 (scan_is_any(scan, -1, "not or") && !scan_is_any(scan, 1, "( . : ["));
    Nearest nearest = nearest_to(use.name);
    char word[LONGEST_WORD + 1];
    ARRAY_EACH (const Local, local, &scan->locals)
        nearest_offer(&nearest, word_of(local->name, word));
    if (nearest_is_slip(&nearest)) use.like_local = scan_keep(scan, text_bytes(nearest.best));
    scan->failed |= !ARRAY_PUSH(&scan->out->globals, use);
}

// Reads a name and the fields that follow it, and notes the use if it is one.
static Meaning read_chain(Scan *scan, bool aliasing) {
    Token last = peek(scan, 0);
    note_global(scan, is_assigned(scan));
    const Local *local = scan_find_local(scan, last.text);
    Meaning meaning = local ? local->meaning : (Meaning){0};
    bool too_deep = false, conditional = is(scan, -1, "and") || is(scan, -1, "or");
    for (scan->at++; is(scan, 0, ".") && peek(scan, 1).kind == TOKEN_WORD; scan->at += 2) {
        meaning.sheet = NULL;
        too_deep = meaning.member.data != NULL;
        if (too_deep) continue;
        last = peek(scan, 1);
        *(meaning.module.data ? &meaning.member : &meaning.module) = last.text;
    }
    if (meaning.known && meaning.module.data) {
        Use use = {scan->file,
                   last.line,
                   scan_keep(scan, meaning.module),
                   scan_keep(scan, meaning.member),
                   .aliasing = aliasing,
                   .nested = scan->scopes.count > 1 || conditional,
                   .excused = is_excused(scan, last)};
        if (!too_deep) use.arguments = scan_arguments(scan);
        for (size_t i = 0; i < MIN(use.arguments.count, COUNT_OF(use.texts)); i++)
            use.texts[i] = i == 0 || use.texts[0] ? use.arguments.items[i].text : NULL;
        scan->failed |= !ARRAY_PUSH(&scan->out->uses, use);
    }
    return too_deep ? (Meaning){0} : meaning;
}

// Whether the expression that starts here is only a name and fields, such as `ghost.render`.
static bool is_plain_chain(const Scan *scan) {
    if (peek(scan, 0).kind != TOKEN_WORD || is(scan, 0, "function") || is(scan, 0, "not"))
        return false;
    int ahead = 1;
    while (is(scan, ahead, ".")) ahead += 2;
    TokenKind next = peek(scan, ahead).kind;
    if (next == TOKEN_WORD) return !is(scan, ahead, "and") && !is(scan, ahead, "or");
    return next == TOKEN_END || is(scan, ahead, ",") || is(scan, ahead, ";");
}

// Statements

static void read_local(Scan *scan) {
    if (is(scan, 0, "function")) {
        declare(scan, peek(scan, 1).text, (Meaning){0});
        return;
    }
    Local locals[MOST_NAMES];
    size_t count = 0;
    do {
        locals[count++] = (Local){peek(scan, 0).text};
        scan->at += is(scan, 1, "<") ? 4 : 1; // Past <const> or <close>.
    } while (count < MOST_NAMES && take(scan, ","));
    // The values are read first, as they do not see the new names.
    for (size_t i = 0; i < count && take(scan, i == 0 ? "=" : ","); i++) {
        bool is_plain = is_plain_chain(scan);
        locals[i].meaning =
            is_plain ? read_chain(scan, true) : (Meaning){.sheet = scan_sheet(scan, 0)};
        if (!is_plain) break;
    }
    for (size_t i = 0; i < count; i++) declare(scan, locals[i].name, locals[i].meaning);
}

static void read_function(Scan *scan) {
    bool may_fail = is(scan, -2, "(") &&
                    (is(scan, -3, "pcall") || is(scan, -3, "xpcall") || is(scan, -3, "fails"));
    if (!is(scan, 0, "(")) note_global(scan, is(scan, 1, "("));
    while (peek(scan, 0).kind != TOKEN_END && !take(scan, "(")) scan->at++;
    open_scope(scan, (Scope){.excused = may_fail});
    if (is(scan, -3, ":")) declare(scan, text_bytes("self"), (Meaning){0});
    declare_names(scan);
    take(scan, ")");
}

static void read_name(Scan *scan) {
    if (scan_is_any(scan, -1, ". : goto") || is(scan, 0, "goto")) {
        scan->at++;
    } else if (is(scan, 1, "=")) {
        if (!innermost(scan)->is_table) note_global(scan, true);
        Local *local = innermost(scan)->is_table ? NULL : scan_find_local(scan, peek(scan, 0).text);
        if (local) local->meaning = (Meaning){0};
        scan->at++;
    } else {
        read_chain(scan, false);
    }
}

static void step(Scan *scan) {
    if (take(scan, "local")) {
        read_local(scan);
    } else if (take(scan, "function")) {
        read_function(scan);
    } else if (take(scan, "for")) {
        open_scope(scan, (Scope){.awaits_do = true});
        declare_names(scan);
    } else if (innermost(scan)->awaits_do && take(scan, "do")) {
        innermost(scan)->awaits_do = false;
    } else if (take(scan, "do") || take(scan, "then") || take(scan, "repeat")) {
        open_scope(scan, (Scope){0});
    } else if (take(scan, "{")) {
        open_scope(scan, (Scope){.is_table = true});
    } else if (take(scan, "else")) {
        scan->locals.count = innermost(scan)->first_local;
    } else if (take(scan, "::")) {
        scan->at += 2;
    } else if (take(scan, "until")) {
        scan->scopes.count -= scan->scopes.count > 1; // The condition sees the block's locals.
    } else if (take(scan, "end") || take(scan, "elseif") || take(scan, "}")) {
        close_scope(scan);
    } else if (peek(scan, 0).kind == TOKEN_WORD) {
        read_name(scan);
    } else {
        scan->at++;
    }
}

static void count_word(Scan *scan) {
    Token token = peek(scan, 0);
    Bytes text = token.text;
    if (token.kind == TOKEN_STRING) text = (Bytes){text.data + 1, text.size - 2};
    if (token.kind == TOKEN_NUMBER || token.kind == TOKEN_SYMBOL || text.size > LONGEST_WORD)
        return;
    char word[LONGEST_WORD + 1];
    uint32_t count = 0;
    name_map_get(&scan->out->words, word_of(text, word), &count);
    scan->failed |= !name_map_put(&scan->out->words, word, count + 1);
    scan->has_own_globals |= scan_is_any(scan, 0, "_ENV setfenv");
}

bool uses_find(lua_State *L, const char *file, Bytes source, Arena *arena, Mentions *out) {
    Scan scan = {L, file, arena, out};
    Lexer lexer = lexer_of(source);
    for (Token token; !scan.failed && (token = lexer_next(&lexer)).kind != TOKEN_END;)
        scan.failed = !ARRAY_PUSH(&scan.tokens, token);
    for (; scan.at < scan.tokens.count; scan.at++) count_word(&scan);
    scan.at = 0;
    declare(&scan, text_bytes("ghost"), (Meaning){.known = true});
    declare(&scan, text_bytes("require"), (Meaning){true, text_bytes(USE_REQUIRE)});
    declare(&scan, text_bytes("package"), (Meaning){true, text_bytes(USE_PACKAGE)});
    open_scope(&scan, (Scope){0});
    while (!scan.failed && scan.at < scan.tokens.count) step(&scan);
    ARRAY_FREE(&scan.tokens);
    ARRAY_FREE(&scan.locals);
    ARRAY_FREE(&scan.scopes);
    return !scan.failed;
}
