// The shape of a Lua source, as far as its tokens tell: its functions and its top-level locals.
#pragma once

#include "core/array.h"

typedef struct {
    Bytes name;
    int line;
    bool is_const;
    bool is_home; // A table constructor or a function is written as its value.
} OutlineLocal;

enum { OUTLINE_SKETCH_WORDS = 8 };

typedef struct {
    int parent, line;
    Bytes text;                            // From its `function` to its `end`.
    uint64_t context;                      // A hash of what it is assigned or passed to.
    uint64_t label;                        // The same, with the strings passed before it.
    uint64_t body;                         // A hash of its tokens, from its parameters on.
    uint64_t sketch[OUTLINE_SKETCH_WORDS]; // A bit for each pair of neighbouring tokens.
} OutlineFunction;

// Texts point into the source. Functions are in the order in which they start, and the first is the
// file itself, whose text ends before its last `return`.
typedef struct {
    ARRAY(OutlineLocal) locals;
    ARRAY(OutlineFunction) functions;
} Outline;

// Fills an empty outline. False if brackets or blocks do not pair, or memory ran out.
bool outline_scan(Outline *outline, Bytes source);
void outline_free(Outline *outline);
