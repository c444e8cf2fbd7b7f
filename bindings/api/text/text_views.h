// Fonts, labels and text as scripts pass them, for every binding that takes one.
#pragma once

#include "text/text.h"
#include "vm/api.h"

#define TEXT_MAX_SPANS 1024

// For descriptions: "text: " TEXT_TYPES ", x: number".
#define TEXT_TYPES "string|number|(string|number|number[]|ghost.Span)[]"
#define TEXT_ALIGN_TYPES "\"start\"|\"end\"|\"left\"|\"center\"|\"right\"|\"justify\""

extern const ApiType font_type, label_type;
extern const ApiOptions span_options;

// Reads a string, a number, or a list of those, colours and spans. The result points into `spans`,
// and into values that are on the stack or that this leaves there.
Text text_check(lua_State *L, int index, TextSpan spans[TEXT_MAX_SPANS]);
