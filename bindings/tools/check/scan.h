// A script's tokens, as uses.c and arguments.c read them.
#pragma once

#include "core/text.h"
#include "tools/check/uses.h"

// What a name stands for: `ghost` itself, one of its modules, a member of one, or a sheet.
typedef struct {
    bool known;
    Bytes module, member;
    const char *sheet;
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
    Mentions *out;
    ARRAY(Token) tokens;
    size_t at;
    ARRAY(Local) locals;
    ARRAY(Scope) scopes;
    bool has_own_globals; // It names _ENV, or one of Lua 5.1's ways to set that.
    bool failed;
} Scan;

// `ahead` may be negative.
static inline Token peek(const Scan *scan, int ahead) {
    size_t place = scan->at + (size_t)ahead;
    return place < scan->tokens.count ? scan->tokens.items[place] : (Token){TOKEN_END};
}

static inline bool is(const Scan *scan, int ahead, const char *text) {
    return text_equals(peek(scan, ahead).text, text);
}

static inline bool scan_is_any(const Scan *scan, int ahead, const char *texts) {
    return token_is(peek(scan, ahead), texts);
}

Local *scan_find_local(const Scan *scan, Bytes name);
const char *scan_keep(Scan *scan, Bytes text);
const char *scan_literal(Scan *scan, int ahead); // NULL unless a string stands there.
// The first place from `ahead` on that is outside all brackets and blocks, and holds one of `ends`.
int scan_skip_to(const Scan *scan, int ahead, const char *ends);
// The name of the sheet that the expression starting here is, or NULL.
const char *scan_sheet(Scan *scan, int ahead);
Argument scan_arguments(Scan *scan); // Of the call that starts at the present token, if any.
