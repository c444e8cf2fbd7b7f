// The shape of a Lua source: its functions, its locals, and which locals each function can see.
#pragma once

#include "core/array.h"

typedef struct {
    Bytes name;
    int line;
    int previous;   // The local that was declared before it and is still in scope, or -1.
    Bytes constant; // For a `<const>` made of literals and other such constants, its expression.
    bool is_home;   // A table constructor or a function is written as its value.
    // Just past the statement that declares it, if that is in the file's outermost block.
    const uint8_t *top_level_end;
} OutlineLocal;

enum { OUTLINE_SKETCH_WORDS = 8 };

typedef struct {
    int parent;
    int scope;  // The last local declared before it that it can see.
    Bytes text; // From the parameters' "(" to the "end".
    int line;   // Of that "(".
    bool is_method;
    bool is_capture;  // Not in the source: stands for the function that captures a top-level local.
    uint64_t context; // A hash of what it is assigned or passed to.
    uint64_t label;   // The same, with the strings passed before it.
    uint64_t sketch[OUTLINE_SKETCH_WORDS]; // A bit for each pair of neighbouring tokens.
} OutlineFunction;

// Texts point into the source. Local 0 is _ENV, and function 0 is the file itself. Functions are in
// the order in which they start.
typedef struct {
    ARRAY(OutlineLocal) locals;
    ARRAY(OutlineFunction) functions;
} Outline;

// Fills an empty outline. False if the source is not Lua, or memory ran out; free it either way.
bool outline_scan(Outline *outline, Bytes source, bool with_captures);
void outline_free(Outline *outline);
// The local that `name` means where `scope` is the last one declared, or -1.
int outline_resolve(const Outline *outline, int scope, Bytes name);
