#include "support/unit.h"

#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

static Arena kept;
static char scratch[OS_PATH_MAX];

__attribute__((destructor)) static void clean_up(void) {
    Error err;
    if (scratch[0]) os_remove(scratch, &err);
    arena_free(&kept);
}

void unit_fail(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

void unit_contains(const char *file, int line, const char *text, const char *part) {
    if (!strstr(text, part)) unit_fail(file, line, "\"%s\" does not hold \"%s\"", text, part);
}

void unit_near(const char *file, int line, const char *what, double actual, double expected,
               double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        unit_fail(file, line, "%s is %g, not within %g of %g", what, actual, tolerance, expected);
}

const char *unit_path(const char *folder, const char *name) {
    Error err;
    char path[OS_PATH_MAX];
    assert_ok(os_join_path(folder, name, path, &err));
    return arena_text(&kept, path);
}

const char *unit_folder(void) {
    static int made;
    Error err;
    if (!scratch[0]) assert_ok(os_make_temp_folder(scratch, &err));
    char name[16];
    snprintf(name, sizeof name, "%d", ++made);
    const char *folder = unit_path(scratch, name);
    assert_ok(os_make_folders(folder, &err));
    return folder;
}

const char *unit_write_bytes(const char *folder, const char *name, Bytes bytes) {
    Error err;
    const char *path = unit_path(folder, name);
    const char *parent = arena_copy(&kept, path, (size_t)(strrchr(path, '/') - path));
    assert_ok(os_make_folders(parent, &err));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    if (bytes.size > 0) assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *unit_write(const char *folder, const char *name, const char *text) {
    return unit_write_bytes(folder, name, text_bytes(text));
}

void unit_copy(const char *path, const char *folder, const char *except) {
    Error err;
    if (os_file_info(path).kind == OS_FILE) {
        Buffer bytes = {0};
        assert_ok(os_read_file(path, &bytes, &err));
        unit_write_bytes(folder, strrchr(path, '/') + 1, buffer_bytes(&bytes));
        buffer_free(&bytes);
        return;
    }
    OsListing listing;
    assert_ok(os_list_folder(path, &listing, &err));
    ARRAY_EACH (const char *, name, &listing.names) {
        const char *child = unit_path(path, *name);
        if (os_file_info(child).kind == OS_FOLDER)
            unit_copy(child, unit_path(folder, *name), except);
        else if (!except || !text_has_extension(child, except))
            unit_copy(child, folder, NULL);
    }
    os_listing_free(&listing);
}

Corpus corpus_open(const char *kind) {
    Corpus corpus = {.folder = unit_path("../shared/corpus", kind)};
    if (os_file_info(corpus.folder).kind != OS_FOLDER) {
        printf("SKIPPED: %s is absent\n", corpus.folder);
        exit(EXIT_SKIPPED);
    }
    Error err;
    Buffer table = {0};
    assert_ok(os_read_file(unit_path(corpus.folder, "expected.tsv"), &table, &err));
    corpus.rest = (Bytes){arena_copy(&kept, table.data, table.size), table.size};
    buffer_free(&table);
    assert_true(text_next_line(&corpus.rest, &corpus.header));
    assert_true(corpus.rest.size > 0);
    return corpus;
}

bool corpus_next(Corpus *corpus) { return text_next_line(&corpus->rest, &corpus->row); }

static Bytes next_cell(Bytes *row) {
    const uint8_t *tab = memchr(row->data, '\t', row->size);
    Bytes cell = {row->data, tab ? (size_t)(tab - row->data) : row->size};
    size_t taken = cell.size + (tab != NULL);
    *row = (Bytes){row->data + taken, row->size - taken};
    return cell;
}

const char *corpus_text(const Corpus *corpus, const char *column) {
    for (Bytes header = corpus->header, row = corpus->row; header.size > 0;) {
        Bytes cell = next_cell(&row);
        if (text_equals(next_cell(&header), column)) return arena_copy(&kept, cell.data, cell.size);
    }
    unit_fail(__FILE__, __LINE__, "%s has no column '%s'", corpus->folder, column);
}

double corpus_number(const Corpus *corpus, const char *column) {
    double number;
    const char *text = corpus_text(corpus, column);
    if (!text_to_number(text_bytes(text), &number))
        unit_fail(__FILE__, __LINE__, "'%s' in column '%s' is no number", text, column);
    return number;
}
