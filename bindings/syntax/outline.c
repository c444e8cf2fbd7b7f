#include "syntax/outline.h"

#include "core/checksum.h"
#include "syntax/lexer.h"

enum { MAX_DEPTH = 250 }; // Above Lua's own limit.

// A block or a pair of brackets. Where a function stands is how it is known again after an edit.
typedef struct {
    int function;
    bool is_function, is_table;
    uint64_t context, label;
    uint64_t target; // What the present statement or field assigns to.
} Level;

typedef struct {
    Outline *outline;
    Token before, token;
    uint64_t chain; // A hash of the last name, with its fields.
    Level levels[MAX_DEPTH];
    int depth;
    bool in_names, in_heading; // Of a top-level `local`; between `function` and "(".
    size_t next_value;         // The local that the next value is for.
} Scanner;

static uint64_t add(uint64_t hash, Token token) {
    return checksum_add(hash, token.text.data, token.text.size);
}

static bool read_top_level(Scanner *s, bool starts_statement) {
    Outline *outline = s->outline;
    OutlineLocal *last =
        outline->locals.count ? &outline->locals.items[outline->locals.count - 1] : NULL;
    if (token_is(s->token, "return"))
        outline->functions.items->text.size =
            (size_t)(s->token.text.data - outline->functions.items->text.data);
    if (token_is(s->before, "local")) s->next_value = outline->locals.count;
    bool is_name = s->token.kind == TOKEN_WORD && !token_is(s->token, "function");
    if (is_name &&
        (token_is(s->before, "local") || (s->in_names && token_is(s->before, ", function")))) {
        s->in_names = true;
        return ARRAY_PUSH(&outline->locals,
                          (OutlineLocal){s->token.text, s->token.line,
                                         .is_home = token_is(s->before, "function")});
    }
    if (s->in_names && last && token_is(s->before, "<")) last->is_const = true;
    s->in_names = token_is(s->before, "local") ||
                  (s->in_names && (token_is(s->token, ", < >") || token_is(s->before, "<")));
    if (starts_statement && !s->in_names) s->next_value = outline->locals.count;
    if (token_is(s->before, "= ,") && s->next_value < outline->locals.count)
        outline->locals.items[s->next_value++].is_home = token_is(s->token, "{ function");
    return true;
}

static bool open_level(Scanner *s) {
    const Level *outer = &s->levels[s->depth];
    if (++s->depth == MAX_DEPTH) return false;
    Level *level = &s->levels[s->depth];
    *level = (Level){outer->function, token_is(s->token, "function"), token_is(s->token, "{")};
    uint64_t own =
        outer->target + (token_is(s->token, "( {") && s->before.kind == TOKEN_WORD ? s->chain : 0);
    uint64_t context = CHECKSUM_VALUE(outer->context, own),
             label = CHECKSUM_VALUE(outer->label, own);
    if (token_is(s->token, "( { [")) level->context = context, level->label = label;
    if (!level->is_function) return true;
    s->in_heading = true;
    level->function = (int)s->outline->functions.count;
    return ARRAY_PUSH(&s->outline->functions, (OutlineFunction){outer->function, s->token.line,
                                                                s->token.text, context, label});
}

static bool read_token(Scanner *s) {
    Level *level = &s->levels[s->depth];
    OutlineFunction *function = &s->outline->functions.items[level->function];
    Token token = s->token;
    bool starts_statement = token.kind == TOKEN_WORD && !token_is(token, "and or") &&
                            (s->before.kind == TOKEN_SYMBOL ? token_is(s->before, ") ] } ;")
                                                            : !token_is(s->before, "and or not"));
    if ((s->depth == 0 || s->in_names) && !read_top_level(s, starts_statement)) return false;
    s->in_heading &= !token_is(token, "(");
    if (s->in_heading) {
        function->label = function->context =
            add(token_is(s->before, "function") ? 0 : function->context, token);
        return true;
    }
    uint64_t bit = add(add(0, s->before), token) % (OUTLINE_SKETCH_WORDS * 64);
    function->sketch[bit / 64] |= (uint64_t)1 << bit % 64;
    function->body = add(function->body, token);
    if (starts_statement || (level->is_table && token_is(token, ", ;"))) level->target = 0;
    if (token_is(token, "=")) level->target = s->chain;
    if (token.kind == TOKEN_STRING && level->context && !level->is_table)
        level->label = add(level->label, token);
    if (token.kind != TOKEN_SYMBOL)
        s->chain = add(token_is(s->before, ". : [") ? s->chain : 0, token);
    if (token_is(token, "( { [ function if do repeat")) return open_level(s);
    if (!token_is(token, ") } ] end until")) return true;
    if (level->is_function) {
        function->text.size = (size_t)(token.text.data + token.text.size - function->text.data);
        uint64_t *outer = &s->outline->functions.items[function->parent].body;
        *outer = CHECKSUM_VALUE(*outer, function->body);
    }
    return s->depth-- > 0;
}

bool outline_scan(Outline *outline, Bytes source) {
    Scanner scanner = {outline};
    Lexer lexer = lexer_of(source);
    bool ok = ARRAY_PUSH(&outline->functions, (OutlineFunction){-1, 0, source});
    for (; ok && (scanner.token = lexer_next(&lexer)).kind != TOKEN_END;
         scanner.before = scanner.token)
        ok = read_token(&scanner);
    return ok && scanner.depth == 0;
}

void outline_free(Outline *outline) {
    ARRAY_FREE(&outline->locals);
    ARRAY_FREE(&outline->functions);
}
