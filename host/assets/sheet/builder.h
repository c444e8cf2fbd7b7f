// What the readers of the sheet formats share.
#pragma once

#include "assets/sheet.h"
#include "core/array.h"
#include "core/name_map.h"
#include "parse/node.h"

#define SHEET_DEFAULT_DURATION 0.1F // Seconds a frame.
#define SHEET_SHORTEST_DURATION 0.001F
#define SHEET_LONGEST_DURATION 86400.0F

typedef struct {
    Frame frame;       // A region of negative width stands for the whole image.
    const char *image; // From the game's root. NULL if the frame has a picture of its own.
    Texture picture;
    bool named; // The file gave it its name.
} DraftFrame;

// Until the sheet is linked, each step's `frame.slot` is an index into the frames.
typedef struct {
    AssetLoad *load;
    Reading reading;
    ARRAY(DraftFrame) frames;
    ARRAY(Animation) animations;
    ARRAY(SheetSlice) slices;
    ARRAY(SliceKey) slice_keys;
    ARRAY(AnimationStep) steps; // Of the animation being read.
    NameMap frame_names;
    size_t step_total;
    int64_t picture_pixels;
    const char *const *layers;
    struct {
        const char *name;
        Texture texture;
        int64_t work;
    } uncut; // The image that polygons are being cut from.
} SheetBuilder;

typedef enum { PLAY_FORWARD, PLAY_REVERSE, PLAY_PINGPONG, PLAY_PINGPONG_REVERSE } PlayDirection;

typedef struct {
    PlayDirection direction;
    int passes; // 0: it loops. Ping-pong turns round after each.
} SheetPlayback;

// These do nothing once the reading has failed. Each copies the names that it is given.
void sheet_add_frame(SheetBuilder *sheet, Frame frame, const char *image);
// These two take over the picture, even after a failure.
void sheet_add_picture(SheetBuilder *sheet, Frame frame, Texture picture);
void sheet_add_whole_picture(SheetBuilder *sheet, Texture picture, int milliseconds);
// A `duration` of 0 is the frame's own.
void sheet_add_step(SheetBuilder *sheet, size_t frame, float duration, const char *event);
// Makes an animation of the steps added since the last.
void sheet_add_animation(SheetBuilder *sheet, const char *name, SheetPlayback playback);
// Makes the animation "default" of all the frames.
void sheet_add_default_animation(SheetBuilder *sheet, int passes);
// A name starts a new slice, and NULL adds to the last.
void sheet_add_slice_key(SheetBuilder *sheet, const char *name, SliceKey key);
// Gives the finished `frames` that have pictures their regions, and the first on a page its
// texture.
bool sheet_make_pages(const SheetBuilder *builder, Frame *frames, Error *err);

// `value` is a frame's name, or its place from 1. sheet_read_frame fails if there is no such frame.
bool sheet_find_frame(const SheetBuilder *sheet, Node value, uint32_t *index);
uint32_t sheet_read_frame(const SheetBuilder *sheet, Node value);
// The image that the file `from` means by `name`, which may be NULL, or else the one named like
// the file. NULL after a failure.
const char *sheet_find_image(SheetBuilder *sheet, const char *from, const char *name);

// A list of two numbers, or an object of "x" and "y", or of a width and a height.
Vec2 sheet_read_pair(Node object, const char *key, Vec2 fallback);
// A list of four numbers, or an object of "x", "y", a width and a height. Zero if it is absent.
Rect sheet_read_rect(Node value);
PlayDirection sheet_read_direction(Node object);

// The formats.
void sheet_read_ghost(SheetBuilder *sheet, Node root);
void sheet_read_metadata(SheetBuilder *sheet, Node root);
bool sheet_is_exported(Node root); // By Aseprite or TexturePacker.
void sheet_read_exported(SheetBuilder *sheet, Node root);
void sheet_read_tags(SheetBuilder *sheet, Node meta);
void sheet_add_polygon(SheetBuilder *sheet, Frame frame, Node value, const char *image);
void sheet_read_aseprite(SheetBuilder *sheet);
