#include "assets/data.h"

#include "parse/csv.h"

static void *decode(AssetLoad *load, Error *err) {
    const Bytes *text = asset_strict_text(load, load->path, load->bytes, err);
    CsvTable *table = text ? asset_alloc(load, 1, sizeof *table, err) : NULL;
    return table && csv_parse(table, load->path, *text, load->arena, err) ? table : NULL;
}

const AssetKind csv_kind = {
    .name = "csv",
    .extensions = (const char *const[]){".csv", ".tsv", NULL},
    .decode = decode,
};
