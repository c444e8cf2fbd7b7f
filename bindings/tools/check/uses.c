#include "tools/check/uses.h"

#include "core/text.h"

#include <lauxlib.h>

enum { MOST_NAMES = 200 }; // In one `local` statement: Lua's own limit.

// What a name stands for: `ghost` itself, one of its modules, or a member of one.
typedef struct {
    bool known;
    Bytes module, member;
} Meaning;

typedef struct {
    Bytes name;
    Meaning meaning;
} Local;

// A block of statements, or a pair of brackets.
typedef struct {
    size_t first_local;
    bool is_table, awaits_do, excused;
} Scope;

typedef struct {
    lua_State *L;
    const char *file;
    Arena *arena;
    Uses *out;
    ARRAY(Token) tokens;
    size_t at;
    ARRAY(Local) locals;
    ARRAY(Scope) scopes;
    bool failed;
} Scan;

// `ahead` may be negative.
static Token peek(const Scan *scan, int ahead) {
    size_t place = scan->at + (size_t)ahead;
    return place < scan->tokens.count ? scan->tokens.items[place] : (Token){TOKEN_END};
}

static bool is(const Scan *scan, int ahead, const char *text) {
    return text_equals(peek(scan, ahead).text, text);
}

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

static Local *find_local(const Scan *scan, Bytes name) {
    for (size_t i = scan->locals.count; i-- > 0;)
        if (bytes_same(scan->locals.items[i].name, name)) return &scan->locals.items[i];
    return NULL;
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

// Literals

static const char *keep(Scan *scan, Bytes text) {
    if (!text.data) return NULL;
    const char *kept = arena_copy(scan->arena, text.data, text.size);
    scan->failed |= !kept;
    return kept;
}

static int evaluate(lua_State *L) {
    const Token *token = lua_touserdata(L, 1);
    lua_pushliteral(L, "return ");
    lua_pushlstring(L, (const char *)token->text.data, token->text.size);
    lua_concat(L, 2);
    if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=literal", "t")) lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

const char *uses_push_literal(lua_State *L, Token token) {
    lua_pushcfunction(L, evaluate);
    lua_pushlightuserdata(L, &token);
    return lua_pcall(L, 1, 1, 0) == LUA_OK ? lua_tostring(L, -1) : NULL;
}

static const char *text_of(Scan *scan, Token token) {
    if (token.kind != TOKEN_STRING) return NULL;
    const char *text = uses_push_literal(scan->L, token);
    if (text) text = keep(scan, text_bytes(text));
    lua_pop(scan->L, 1);
    return text;
}

// The string there, unless it is only part of an expression.
static const char *whole_literal(Scan *scan, int ahead) {
    bool ends = is(scan, ahead + 1, ",") || is(scan, ahead + 1, ")") || is(scan, ahead + 1, "}") ||
                is(scan, ahead + 1, ";");
    return ends ? text_of(scan, peek(scan, ahead)) : NULL;
}

static MountLiterals read_mount_options(Scan *scan, int ahead) {
    MountLiterals mount = {.computed = !is(scan, ahead, "{")};
    for (int depth = !mount.computed; depth > 0 && peek(scan, ++ahead).kind != TOKEN_END;) {
        depth += is(scan, ahead, "{") - is(scan, ahead, "}");
        const char **field = is(scan, ahead, "at")           ? &mount.at
                             : is(scan, ahead, "key")        ? &mount.key
                             : is(scan, ahead, "public_key") ? &mount.public_key
                                                             : NULL;
        if (!field || !is(scan, ahead + 1, "=")) continue;
        *field = whole_literal(scan, ahead + 2);
        mount.computed |= !*field;
    }
    return mount;
}

static void read_arguments(Scan *scan, Use *use) {
    use->texts[0] = is(scan, 0, "(") ? whole_literal(scan, 1) : text_of(scan, peek(scan, 0));
    if (!use->texts[0] || !is(scan, 0, "(") || !is(scan, 2, ",")) return;
    use->texts[1] = whole_literal(scan, 3);
    use->mount = read_mount_options(scan, 3);
}

// Uses

static bool line_asks_to_skip(Token token) {
    const char *text = (const char *)token.text.data; // The source ends with a NUL.
    const char *mark = memmem(text, strcspn(text, "\r\n"), "check:", strlen("check:"));
    if (!mark) return false;
    mark += strlen("check:");
    return text_starts_with(mark + strspn(mark, " \t"), "skip");
}

// Reads a name and the fields that follow it, and notes the use if it is one.
static Meaning read_chain(Scan *scan, bool aliasing) {
    Token last = peek(scan, 0);
    const Local *local = find_local(scan, last.text);
    Meaning meaning = local ? local->meaning : (Meaning){0};
    bool too_deep = false, conditional = is(scan, -1, "and") || is(scan, -1, "or");
    for (scan->at++; is(scan, 0, ".") && peek(scan, 1).kind == TOKEN_WORD; scan->at += 2) {
        too_deep = meaning.member.data != NULL;
        if (too_deep) continue;
        last = peek(scan, 1);
        *(meaning.module.data ? &meaning.member : &meaning.module) = last.text;
    }
    if (meaning.known && meaning.module.data) {
        Use use = {scan->file,
                   last.line,
                   keep(scan, meaning.module),
                   keep(scan, meaning.member),
                   .aliasing = aliasing,
                   .nested = scan->scopes.count > 1 || conditional,
                   .excused = innermost(scan)->excused || line_asks_to_skip(last)};
        if (!too_deep) read_arguments(scan, &use);
        scan->failed |= !ARRAY_PUSH(scan->out, use);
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
    for (size_t i = 0; i < count && take(scan, i == 0 ? "=" : ",") && is_plain_chain(scan); i++)
        locals[i].meaning = read_chain(scan, true);
    for (size_t i = 0; i < count; i++) declare(scan, locals[i].name, locals[i].meaning);
}

static void read_function(Scan *scan) {
    bool may_fail = is(scan, -2, "(") &&
                    (is(scan, -3, "pcall") || is(scan, -3, "xpcall") || is(scan, -3, "fails"));
    while (peek(scan, 0).kind != TOKEN_END && !take(scan, "(")) scan->at++;
    open_scope(scan, (Scope){.excused = may_fail});
    declare_names(scan);
    take(scan, ")");
}

static void read_name(Scan *scan) {
    if (is(scan, -1, ".") || is(scan, -1, ":") || is(scan, -1, "::") || is(scan, -1, "goto")) {
        scan->at++;
    } else if (is(scan, 1, "=")) {
        Local *local = innermost(scan)->is_table ? NULL : find_local(scan, peek(scan, 0).text);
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
    } else if (take(scan, "end") || take(scan, "elseif") || take(scan, "until") ||
               take(scan, "}")) {
        close_scope(scan);
    } else if (peek(scan, 0).kind == TOKEN_WORD) {
        read_name(scan);
    } else {
        scan->at++;
    }
}

bool uses_find(lua_State *L, const char *file, Bytes source, Arena *arena, Uses *out) {
    Scan scan = {L, file, arena, out};
    Lexer lexer = lexer_of(source);
    for (Token token; !scan.failed && (token = lexer_next(&lexer)).kind != TOKEN_END;)
        scan.failed = !ARRAY_PUSH(&scan.tokens, token);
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
