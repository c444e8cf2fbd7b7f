// What every unit test includes. Tests run in the repository's root.
#pragma once

// cmocka needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/text.h"
#include "platform/file.h"

#include <math.h>

// `call` returns false on failure, and fills the Error `err` that is in scope.
#define assert_ok(call) ((call) ? (void)0 : unit_fail(__FILE__, __LINE__, "%s", err.message))
#define assert_fails(call, part)                                                                   \
    ((call) ? unit_fail(__FILE__, __LINE__, "%s succeeded", #call)                                 \
            : assert_contains(err.message, part))
#define assert_contains(text, part) unit_contains(__FILE__, __LINE__, text, part)
#define assert_near(actual, expected, tolerance)                                                   \
    unit_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)

_Noreturn void unit_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
void unit_contains(const char *file, int line, const char *text, const char *part);
void unit_near(const char *file, int line, const char *what, double actual, double expected,
               double tolerance);

// A new empty folder, removed when the test program exits. Paths last until then too.
const char *unit_folder(void);
const char *unit_path(const char *folder, const char *name);
// Each writes folder/name, making the folders between, and returns that path.
const char *unit_write_bytes(const char *folder, const char *name, Bytes bytes);
const char *unit_write(const char *folder, const char *name, const char *text);
// Copies a file, or all that a folder holds but for names that end in `except`, which may be NULL.
void unit_copy(const char *path, const char *folder, const char *except);

// One row after another of ../shared/corpus/<kind>/expected.tsv.
typedef struct {
    const char *folder;
    Bytes header, row, rest;
} Corpus;

// When the corpus is absent it says so and ends the program as skipped, so corpus tests stand in
// files of their own.
Corpus corpus_open(const char *kind);
bool corpus_next(Corpus *corpus);
const char *corpus_text(const Corpus *corpus, const char *column);
double corpus_number(const Corpus *corpus, const char *column);
