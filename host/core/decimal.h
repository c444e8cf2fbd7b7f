// Numbers as text, many times faster than printf.
#pragma once

#include "core/buffer.h"

void decimal_append_integer(Buffer *out, int64_t number);
// The first of "%.15g", "%.16g" and "%.17g" that reads back exactly, with ".0" after a whole
// number. `number` is finite.
void decimal_append_float(Buffer *out, double number);
