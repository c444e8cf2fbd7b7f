// Text from a game stays text: no escape sequence in it reaches a terminal.
#pragma once

#include "core/base.h"

#include <stdio.h>

// Each puts '?' in place of every byte of malformed UTF-8, and of control characters other than
// those in `allowed`.
void plain_rewrite(char *text, const char *allowed);
void plain_print(Bytes text, const char *allowed, FILE *out);
