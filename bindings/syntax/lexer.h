// Splits Lua source into tokens. It judges nothing: Lua's own compiler reports the errors.
#pragma once

#include "core/buffer.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    Bytes text;
    int line;
} Token;

typedef struct {
    const uint8_t *at, *end;
    int line;
} Lexer;

static inline Lexer lexer_of(Bytes source) {
    return (Lexer){source.data, source.data + source.size, 1};
}
Token lexer_next(Lexer *lexer);
// Whether the token is one of `texts`, which have a space between them.
bool token_is(Token token, const char *texts);
// The line on which `word` first stands in the source, outside strings and comments, or 0.
int lexer_find_word(Bytes source, Bytes word);
