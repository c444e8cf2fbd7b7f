// The cells of Tiled's tile layers, in each of their encodings.
#include "map/formats/tiled.h"

#include "core/text.h"

#include <libdeflate.h>
#include <sodium/utils.h>
#include <zstd.h>

enum { PLAIN, CSV, BASE64 };
enum { UNCOMPRESSED, ZLIB, GZIP, ZSTD };

// A whole layer, or one chunk of an infinite map's, as it is being filled.
typedef struct {
    Node node;
    TileGrid *grid;
    int x, y, width;
    size_t filled, count;
    int left_in_run; // Cells until the end of the row, or of the chunk.
    TileCell *next;  // Where the next goes. NULL until a tile of this run has made its chunk.
} CellBlock;

TileCell tiled_cell(Node node, int64_t gid) {
    const TileCell flags = TILE_FLIP_X | TILE_FLIP_Y | TILE_FLIP_DIAGONAL | TILE_TURN_120;
    TileCell id = (TileCell)gid & ~flags;
    if (gid >= 0 && gid <= UINT32_MAX && id <= MAP_MAX_TILE_ID) return id ? (TileCell)gid : 0;
    node_fail(node, NULL, "tile %lld is outside 0 to the limit of %d", (long long)gid,
              MAP_MAX_TILE_ID);
    return 0;
}

// The slow way: for the first cell of a run, and the first tile of a chunk.
static bool place_cell(CellBlock *block, int64_t gid) {
    MapReader *reader = node_reader(block->node);
    size_t at = block->filled++;
    if (at >= block->count) return true;
    int column = (int)(at % (size_t)block->width), x = block->x + column;
    int y = block->y + (int)(at / (size_t)block->width);
    TileCell cell = tiled_cell(block->node, gid);
    block->left_in_run = MIN(block->width - column, CHUNK_SIDE - (x & (CHUNK_SIDE - 1))) - 1;
    block->next = NULL;
    if (cell == 0 && !grid_chunk(block->grid, chunk_of(x), chunk_of(y)))
        return !reader->reading.failed;
    Error err;
    TileChunk *chunk = grid_claim(block->grid, reader->store, x, y, &err);
    if (!node_check(block->node, NULL, chunk != NULL, &err) || !chunk) return false;
    block->next = &chunk->cells[chunk_cell(x, y)];
    if (cell) *block->next = cell;
    block->next++;
    return !reader->reading.failed;
}

// False after a failure.
static inline bool add_cell(CellBlock *block, int64_t gid) {
    if (block->left_in_run == 0 || (uint64_t)gid > (block->next ? MAP_MAX_TILE_ID : 0))
        return place_cell(block, gid);
    block->filled++;
    block->left_in_run--;
    // Without a branch, as empty cells come at random. They leave what an earlier block put there.
    if (block->next)
        *block->next = (TileCell)gid | (*block->next & -(TileCell)(gid == 0)), block->next++;
    return true;
}

// Words are too short for strspn to pay.
static bool is_separator(char c) { return c == ',' || (uint8_t)c <= ' '; }

static void read_csv(CellBlock *block, const char *text) {
    enum { SAFE_DIGITS = 18 };
    for (;;) {
        while (*text && is_separator(*text)) text++;
        if (!*text) return;
        Bytes word = {(const uint8_t *)text, 0};
        int64_t gid = 0;
        while (word.size < SAFE_DIGITS && text[word.size] >= '0' && text[word.size] <= '9')
            gid = gid * 10 + (text[word.size++] - '0');
        bool plain = is_separator(text[word.size]);
        while (!is_separator(text[word.size])) word.size++;
        if (!plain && !text_to_integer(word, &gid)) {
            node_fail(block->node, "data", "'%.*s' is not a tile", (int)MIN(word.size, 20), text);
            return;
        }
        if (!add_cell(block, gid)) return;
        text += word.size;
    }
}

static void read_json_list(CellBlock *block, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *gid = json_array_get(list, i);
        if (!json_is_integer(gid)) node_fail(block->node, "data", "tiles must be whole numbers");
        if (!json_is_integer(gid) || !add_cell(block, json_integer_value(gid))) return;
    }
}

// Sets `*size` to how much of it the data filled.
static bool unpack(int compression, Bytes packed, uint8_t *out, size_t *size) {
    if (compression == ZSTD) {
        *size = ZSTD_decompress(out, *size, packed.data, packed.size);
        return !ZSTD_isError(*size);
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return false;
    bool ok = (compression == GZIP ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
                  inflater, packed.data, packed.size, out, *size, size) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return ok;
}

static void read_base64(CellBlock *block, const char *text, int compression) {
    size_t length = strlen(text), size = 0, unpacked_size = block->count * 4;
    uint8_t *decoded = malloc(length + 1);
    uint8_t *unpacked = compression == UNCOMPRESSED ? NULL : malloc(unpacked_size + 1);
    if (!decoded || (compression != UNCOMPRESSED && !unpacked)) {
        node_fail(block->node, NULL, "out of memory");
    } else if (sodium_base642bin(decoded, length, text, length, " \t\r\n", &size, NULL,
                                 sodium_base64_VARIANT_ORIGINAL) != 0) {
        node_fail(block->node, "data", "the tiles are not valid base64");
    } else if (unpacked && !unpack(compression, (Bytes){decoded, size}, unpacked, &unpacked_size)) {
        node_fail(block->node, "data", "the compressed tiles are damaged, or more than %zu",
                  block->count);
    } else {
        Reader cells =
            reader_of(unpacked ? (Bytes){unpacked, unpacked_size} : (Bytes){decoded, size});
        while (reader_left(&cells) >= 4 && add_cell(block, reader_u32(&cells))) continue;
    }
    free(decoded);
    free(unpacked);
}

// `node` holds the cells, and `area` says where they go.
static void read_block(Node node, Node area, TileGrid *grid, int encoding, int compression) {
    CellBlock block = {node, grid, node_int(area, "x", -MAP_MAX_SIDE, MAP_MAX_SIDE, 0),
                       node_int(area, "y", -MAP_MAX_SIDE, MAP_MAX_SIDE, 0),
                       node_int(area, "width", 0, MAP_MAX_SIDE, 0)};
    block.count = (size_t)block.width * (size_t)node_integer(area, "height", 0, MAP_MAX_SIDE, 0);
    MapReader *reader = node_reader(node);
    reader->cell_count += block.count;
    if (reader->cell_count > MAP_MAX_CELL_BYTES / sizeof(TileCell))
        node_fail(area, "width", "the layers have more cells than the limit of %zu",
                  MAP_MAX_CELL_BYTES / sizeof(TileCell));
    if (reader->reading.failed) return;
    const json_t *list = node_child(node, "data").json;
    if (json_is_array(list)) {
        read_json_list(&block, list);
    } else if (node.xml && encoding == PLAIN) {
        for (NodeList tiles = node_list(node, "tile", "tiles"); node_next(&tiles);)
            add_cell(&block, node_integer(tiles.item, "gid", 0, UINT32_MAX, 0));
    } else {
        const char *text =
            node.xml ? (const char *)node.xml->text.data : node_text(node, "data", "");
        if (encoding == BASE64)
            read_base64(&block, text, compression);
        else
            read_csv(&block, text);
    }
    // An empty layer of an infinite map has a size and no cells.
    if (block.filled != block.count && block.filled > 0)
        node_fail(node, "data", "expected %zu tiles, but found %zu", block.count, block.filled);
}

void tiled_read_cells(Node layer, TileGrid *grid) {
    static const char *const encodings[] = {"xml", "csv", "base64", NULL};
    static const char *const compressions[] = {"none", "zlib", "gzip", "zstd", NULL};
    Node data = layer.xml ? node_child(layer, "data") : layer;
    int encoding = node_choice(data, "encoding", encodings, PLAIN);
    int compression = node_choice(data, "compression", compressions, UNCOMPRESSED);
    NodeList chunks = node_list(data, "chunk", "chunks");
    while (node_next(&chunks)) read_block(chunks.item, chunks.item, grid, encoding, compression);
    bool blank = data.xml && !data.xml->first_child &&
                 strspn((const char *)data.xml->text.data, " \t\r\n") == data.xml->text.size;
    if (chunks.count == 0 && node_exists(data) && !blank)
        read_block(data, layer, grid, encoding, compression);
}
