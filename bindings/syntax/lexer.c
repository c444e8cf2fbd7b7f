#include "syntax/lexer.h"

#include <ctype.h>
#include <string.h>

static int peek(const Lexer *lexer, size_t ahead) {
    return (size_t)(lexer->end - lexer->at) > ahead ? lexer->at[ahead] : -1;
}

static bool is_line_end(int c) { return c == '\n' || c == '\r'; }
static bool is_word_part(int c) { return isalnum(c) || c == '_'; }

// Steps over one character. As for Lua, CRLF and LFCR are one line end each.
static void step(Lexer *lexer) {
    if (lexer->at == lexer->end) return;
    int c = *lexer->at++;
    if (!is_line_end(c)) return;
    if (is_line_end(peek(lexer, 0)) && peek(lexer, 0) != c) lexer->at++;
    lexer->line++;
}

// The length of a long bracket such as "[==[" that starts here, or 0.
static size_t bracket_length(const Lexer *lexer, int bracket) {
    if (peek(lexer, 0) != bracket) return 0;
    size_t length = 1;
    while (peek(lexer, length) == '=') length++;
    return peek(lexer, length) == bracket ? length + 1 : 0;
}

static bool skip_long_text(Lexer *lexer) {
    size_t length = bracket_length(lexer, '[');
    if (length == 0) return false;
    while (lexer->at < lexer->end && bracket_length(lexer, ']') != length) step(lexer);
    if (lexer->at < lexer->end) lexer->at += length;
    return true;
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        while (isspace(peek(lexer, 0))) step(lexer);
        if (peek(lexer, 0) != '-' || peek(lexer, 1) != '-') return;
        lexer->at += 2;
        if (skip_long_text(lexer)) continue;
        while (lexer->at < lexer->end && !is_line_end(*lexer->at)) lexer->at++;
    }
}

static void skip_quoted(Lexer *lexer) {
    int quote = *lexer->at++;
    while (lexer->at < lexer->end && *lexer->at != quote) {
        if (*lexer->at == '\\') lexer->at++;
        step(lexer);
    }
    step(lexer);
}

static void skip_number(Lexer *lexer) {
    int exponent = tolower(peek(lexer, 1)) == 'x' ? 'p' : 'e';
    while (is_word_part(peek(lexer, 0)) || peek(lexer, 0) == '.') {
        bool takes_sign = tolower(*lexer->at++) == exponent;
        if (takes_sign && (peek(lexer, 0) == '-' || peek(lexer, 0) == '+')) lexer->at++;
    }
}

static void skip_symbol(Lexer *lexer) {
    int first = *lexer->at++, second = peek(lexer, 0);
    if ((second == first && first && strchr("=<>/:.", first)) ||
        (second == '=' && first && strchr("~<>", first)))
        lexer->at++;
    if (first == '.' && second == '.' && peek(lexer, 0) == '.') lexer->at++;
}

Token lexer_next(Lexer *lexer) {
    skip_blanks(lexer);
    Token token = {TOKEN_STRING, {lexer->at, 0}, lexer->line};
    int c = peek(lexer, 0);
    if (c < 0) {
        token.kind = TOKEN_END;
    } else if (isdigit(c) || (c == '.' && isdigit(peek(lexer, 1)))) {
        token.kind = TOKEN_NUMBER;
        skip_number(lexer);
    } else if (is_word_part(c)) {
        token.kind = TOKEN_WORD;
        while (is_word_part(peek(lexer, 0))) lexer->at++;
    } else if (c == '"' || c == '\'') {
        skip_quoted(lexer);
    } else if (!skip_long_text(lexer)) {
        token.kind = TOKEN_SYMBOL;
        skip_symbol(lexer);
    }
    token.text.size = (size_t)(lexer->at - token.text.data);
    return token;
}

int lexer_find_word(Bytes source, Bytes word) {
    Lexer lexer = lexer_of(source);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD && bytes_same(token.text, word)) return token.line;
    return 0;
}

bool token_is(Token token, const char *texts) {
    for (const char *end = texts; *texts; texts = end += *end == ' ') {
        while (*end && *end != ' ') end++;
        size_t size = (size_t)(end - texts);
        if (size > 0 && size == token.text.size && memcmp(token.text.data, texts, size) == 0)
            return true;
    }
    return false;
}
