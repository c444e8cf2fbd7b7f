// Curves that go from 0 to 1 as time does. Back and elastic ones overshoot on the way.
#pragma once

// Applies `X` to each family's name. Each has three easings: _in, _out and _in_out.
#define EASING_FAMILIES(X)                                                                         \
    X("quad")                                                                                      \
    X("cubic")                                                                                     \
    X("quart") X("quint") X("sine") X("expo") X("circ") X("back") X("elastic") X("bounce")

extern const char *const easing_names[]; // "linear", then the families. Ends with NULL.
enum { EASING_QUAD_OUT = 2 };

// `easing` is a place in easing_names. Time is kept within 0 to 1, where the result is exact.
double easing_apply(int easing, double time);
