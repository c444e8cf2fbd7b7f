#include "syntax/outline.h"

#include "core/checksum.h"
#include "core/text.h"
#include "syntax/lexer.h"

enum { MAX_DEPTH = 250 }; // Above Lua's own limit.

// Where an expression stands, which is how a function without a name is known again after an edit.
typedef struct {
    uint64_t context, label;
} Place;

typedef struct {
    Outline *outline;
    Lexer lexer;
    Token token;
    const uint8_t *taken_end; // Of the token before.
    uint64_t taken_hash;
    int scope, function, depth;
    size_t variables; // Counts the parts of expressions that are not constant.
    bool with_captures, failed;
} OutlineParser;

static void block(OutlineParser *p);
static void expression(OutlineParser *p, Place place);

static void fail(OutlineParser *p) {
    p->failed = true;
    p->lexer.at = p->lexer.end;
    p->token = (Token){TOKEN_END, {p->lexer.end, 0}};
}

static Token take(OutlineParser *p) {
    Token taken = p->token;
    if (p->function > 0) {
        uint64_t hash = checksum_add(0, taken.text.data, taken.text.size);
        uint64_t bit = (hash ^ p->taken_hash >> 9) % (OUTLINE_SKETCH_WORDS * 64);
        p->outline->functions.items[p->function].sketch[bit / 64] |= (uint64_t)1 << bit % 64;
        p->taken_hash = hash;
    }
    p->taken_end = taken.text.data + taken.text.size;
    p->token = lexer_next(&p->lexer);
    return taken;
}

static bool at(const OutlineParser *p, const char *text) {
    return p->token.text.size > 0 && *p->token.text.data == (uint8_t)*text &&
           text_equals(p->token.text, text);
}

static bool at_any(const OutlineParser *p, const char *const *texts) {
    while (*texts && !at(p, *texts)) texts++;
    return *texts != NULL;
}

static bool skip(OutlineParser *p, const char *text) {
    if (!at(p, text)) return false;
    take(p);
    return true;
}

static void expect(OutlineParser *p, const char *text) {
    if (!skip(p, text)) fail(p);
}

static Token word(OutlineParser *p) {
    if (p->token.kind != TOKEN_WORD) fail(p);
    return take(p);
}

static Place within(Place place, Bytes text) {
    return (Place){checksum_add(place.context, text.data, text.size),
                   checksum_add(place.label, text.data, text.size)};
}

static Bytes since(const OutlineParser *p, const uint8_t *start) {
    return (Bytes){start, p->taken_end > start ? (size_t)(p->taken_end - start) : 0};
}

// Adds a local that follows `previous`, and returns its number. It is not in scope yet.
static int add_local(OutlineParser *p, Token name, int previous) {
    OutlineLocal local = {.name = name.text, .line = name.line, .previous = previous};
    if (ARRAY_PUSH(&p->outline->locals, local)) return (int)p->outline->locals.count - 1;
    fail(p);
    return previous;
}

static void declare(OutlineParser *p, Token name) { p->scope = add_local(p, name, p->scope); }

static void mark_top_level(OutlineParser *p, int first, int last) {
    if (!p->with_captures || p->depth != 1) return;
    for (int i = first; i <= last; i++) {
        p->outline->locals.items[i].top_level_end = p->taken_end;
        if (!ARRAY_PUSH(&p->outline->functions, (OutlineFunction){.is_capture = true})) fail(p);
    }
}

static void function_body(OutlineParser *p, Place place, bool is_method) {
    int outer = p->function, scope = p->scope;
    const uint8_t *start = p->token.text.data;
    OutlineFunction function = {outer, scope, {0}, p->token.line, is_method};
    function.context = place.context;
    function.label = place.label;
    if (!ARRAY_PUSH(&p->outline->functions, function)) {
        fail(p);
        return;
    }
    p->function = (int)p->outline->functions.count - 1;
    p->taken_hash = 0;
    if (is_method) declare(p, (Token){.text = text_bytes("self")});
    expect(p, "(");
    while (!p->failed && !skip(p, ")"))
        if (!skip(p, ",") && !skip(p, "...")) declare(p, word(p));
    block(p);
    expect(p, "end");
    p->outline->functions.items[p->function].text = since(p, start);
    p->function = outer;
    p->scope = scope;
}

static bool at_named_field(const OutlineParser *p) {
    Lexer ahead = p->lexer;
    return p->token.kind == TOKEN_WORD && text_equals(lexer_next(&ahead).text, "=");
}

static void constructor(OutlineParser *p, Place place) {
    expect(p, "{");
    while (!p->failed && !skip(p, "}")) {
        const uint8_t *key = p->token.text.data;
        if (at_named_field(p)) {
            take(p);
        } else if (skip(p, "[")) {
            expression(p, place);
            expect(p, "]");
        }
        Bytes key_text = since(p, key);
        if (key_text.size > 0) expect(p, "=");
        expression(p, key_text.size > 0 ? within(place, key_text) : place);
        if (!skip(p, ",") && !skip(p, ";") && !at(p, "}")) fail(p);
    }
}

static void arguments(OutlineParser *p, Place place) {
    expect(p, "(");
    while (!p->failed && !skip(p, ")")) {
        if (p->token.kind == TOKEN_STRING)
            place.label = checksum_add(place.label, p->token.text.data, p->token.text.size);
        expression(p, place);
        if (!skip(p, ",") && !at(p, ")")) fail(p);
    }
}

// A name or a parenthesis, with its fields and calls. Returns the place that they spell.
static Place suffixed(OutlineParser *p, Place place) {
    if (skip(p, "(")) {
        expression(p, place);
        expect(p, ")");
    } else {
        Token name = word(p);
        int local = outline_resolve(p->outline, p->scope, name.text);
        p->variables += local < 0 || !p->outline->locals.items[local].constant.data;
        place = within(place, name.text);
    }
    for (;; p->variables++) {
        if (skip(p, ".") || skip(p, ":")) {
            place = within(place, word(p).text);
        } else if (skip(p, "[")) {
            place = within(place, p->token.text);
            expression(p, place);
            expect(p, "]");
        } else if (at(p, "(")) {
            arguments(p, place);
        } else if (at(p, "{")) {
            constructor(p, place);
        } else if (p->token.kind == TOKEN_STRING) {
            place = within(place, take(p).text);
        } else {
            return place;
        }
    }
}

static void operand(OutlineParser *p, Place place) {
    static const char *const literals[] = {"nil", "true", "false", NULL};
    if (p->token.kind == TOKEN_NUMBER || p->token.kind == TOKEN_STRING || at_any(p, literals)) {
        take(p);
    } else if (at(p, "{") || at(p, "function") || at(p, "...")) {
        p->variables++;
        if (skip(p, "function"))
            function_body(p, place, false);
        else if (!skip(p, "..."))
            constructor(p, place);
    } else {
        suffixed(p, place);
    }
}

static void expression(OutlineParser *p, Place place) {
    static const char *const unary[] = {"not", "-", "#", "~", NULL};
    static const char *const binary[] = {"+",  "-",  "*",  "/",  "//",  "%",  "^", "..",
                                         "==", "~=", "<",  "<=", ">",   ">=", "&", "|",
                                         "~",  "<<", ">>", "or", "and", NULL};
    if (++p->depth > MAX_DEPTH) fail(p);
    while (!p->failed) {
        while (at_any(p, unary)) take(p);
        operand(p, place);
        if (!at_any(p, binary)) break;
        take(p);
    }
    p->depth--;
}

static void expressions(OutlineParser *p, Place place) {
    do expression(p, place);
    while (skip(p, ","));
}

static void local_function(OutlineParser *p) {
    Token name = word(p);
    declare(p, name);
    p->outline->locals.items[p->scope].is_home = true;
    function_body(p, within((Place){0}, name.text), false);
    mark_top_level(p, p->scope, p->scope);
}

static void local_variables(OutlineParser *p) {
    int first = (int)p->outline->locals.count, last = p->scope;
    bool last_is_const;
    do {
        last = add_local(p, word(p), last);
        bool has_attribute = skip(p, "<");
        last_is_const = has_attribute && text_equals(word(p).text, "const");
        // Lua reads the ">=" of `local x <const>= 1` as one token too, and refuses it.
        if (has_attribute) expect(p, ">");
    } while (skip(p, ","));
    if (p->failed) return;
    for (int i = first; skip(p, i == first ? "=" : ","); i++) {
        const uint8_t *start = p->token.text.data;
        size_t variables = p->variables;
        bool is_home = at(p, "{") || at(p, "function");
        expression(p, within((Place){0}, p->outline->locals.items[MIN(i, last)].name));
        if (i > last) continue;
        OutlineLocal *local = &p->outline->locals.items[i];
        local->is_home = is_home;
        if (i == last && last_is_const && p->variables == variables)
            local->constant = since(p, start);
    }
    p->scope = last;
    mark_top_level(p, first, last);
}

static void function_statement(OutlineParser *p) {
    Place place = within((Place){0}, word(p).text);
    while (skip(p, ".")) place = within(place, word(p).text);
    bool is_method = skip(p, ":");
    if (is_method) place = within(place, word(p).text);
    function_body(p, place, is_method);
}

static void scoped_block(OutlineParser *p) {
    int scope = p->scope;
    block(p);
    p->scope = scope;
}

static void loop_body(OutlineParser *p) {
    expect(p, "do");
    scoped_block(p);
    expect(p, "end");
}

static void for_statement(OutlineParser *p) {
    int scope = p->scope, last = scope;
    do last = add_local(p, word(p), last);
    while (skip(p, ","));
    if (!skip(p, "=")) expect(p, "in");
    expressions(p, (Place){0});
    p->scope = last;
    loop_body(p);
    p->scope = scope;
}

static void if_statement(OutlineParser *p) {
    do {
        expression(p, (Place){0});
        expect(p, "then");
        scoped_block(p);
    } while (skip(p, "elseif"));
    if (skip(p, "else")) scoped_block(p);
    expect(p, "end");
}

static void repeat_statement(OutlineParser *p) {
    int scope = p->scope;
    block(p);
    expect(p, "until");
    expression(p, (Place){0});
    p->scope = scope;
}

static bool at_block_end(const OutlineParser *p) {
    static const char *const ends[] = {"end", "else", "elseif", "until", NULL};
    return p->token.kind == TOKEN_END || at_any(p, ends);
}

static void assignment_or_call(OutlineParser *p) {
    Place place = suffixed(p, (Place){0});
    while (skip(p, ",")) suffixed(p, place);
    if (skip(p, "=")) expressions(p, place);
}

static void statement(OutlineParser *p) {
    if (skip(p, ";") || skip(p, "break")) return;
    if (skip(p, "local")) {
        (skip(p, "function") ? local_function : local_variables)(p);
    } else if (skip(p, "function")) {
        function_statement(p);
    } else if (skip(p, "if")) {
        if_statement(p);
    } else if (skip(p, "for")) {
        for_statement(p);
    } else if (skip(p, "repeat")) {
        repeat_statement(p);
    } else if (at(p, "while") || at(p, "do")) {
        if (skip(p, "while")) expression(p, (Place){0});
        loop_body(p);
    } else if (skip(p, "return")) {
        if (!at_block_end(p) && !at(p, ";")) expressions(p, (Place){1, 1});
    } else if (skip(p, "goto")) {
        word(p);
    } else if (skip(p, "::")) {
        word(p);
        expect(p, "::");
    } else {
        assignment_or_call(p);
    }
}

static void block(OutlineParser *p) {
    if (++p->depth > MAX_DEPTH) fail(p);
    while (!at_block_end(p)) statement(p);
    p->depth--;
}

bool outline_scan(Outline *outline, Bytes source, bool with_captures) {
    OutlineParser p = {outline, lexer_of(source), .scope = -1, .with_captures = with_captures};
    p.token.text.data = source.data;
    take(&p);
    declare(&p, (Token){.text = text_bytes("_ENV"), .line = 1});
    if (p.failed || !ARRAY_PUSH(&outline->functions, (OutlineFunction){.parent = -1})) return false;
    p.depth = 1;
    mark_top_level(&p, 0, 0);
    p.depth = 0;
    block(&p);
    return !p.failed && p.token.kind == TOKEN_END;
}

void outline_free(Outline *outline) {
    ARRAY_FREE(&outline->locals);
    ARRAY_FREE(&outline->functions);
}

int outline_resolve(const Outline *outline, int scope, Bytes name) {
    while (scope >= 0 && !bytes_same(outline->locals.items[scope].name, name))
        scope = outline->locals.items[scope].previous;
    return scope;
}
