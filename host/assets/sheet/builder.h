// What the readers of the sheet formats share.
#pragma once

#include "assets/sheet.h"
#include "core/array.h"
#include "core/name_map.h"
#include "parse/json.h"

#define SHEET_DEFAULT_DURATION 0.1F // Seconds a frame.
#define SHEET_SHORTEST_DURATION 0.001F
#define SHEET_LONGEST_DURATION 86400.0F

typedef struct {
    Frame frame;       // A region of negative width stands for the whole image.
    const char *image; // From the game's root.
} DraftFrame;

// Until the sheet is linked, each step's `frame.slot` is an index into the frames.
typedef struct {
    AssetLoad *load;
    ARRAY(DraftFrame) frames;
    ARRAY(Animation) animations;
    ARRAY(SheetSlice) slices;
    ARRAY(AnimationStep) steps; // Of the animation being read.
    NameMap frame_names;
    size_t step_total;
} SheetBuilder;

typedef enum { PLAY_FORWARD, PLAY_REVERSE, PLAY_PINGPONG, PLAY_PINGPONG_REVERSE } PlayDirection;

typedef struct {
    PlayDirection direction;
    int passes; // 0: it loops. Ping-pong turns round after each.
} SheetPlayback;

// Each copies the names that it is given.
bool sheet_add_frame(SheetBuilder *sheet, Frame frame, const char *image, Error *err);
// A `duration` of 0 is the frame's own.
bool sheet_add_step(SheetBuilder *sheet, size_t frame, float duration, const char *event,
                    Error *err);
// Makes an animation of the steps added since the last.
bool sheet_add_animation(SheetBuilder *sheet, const char *name, SheetPlayback playback, Error *err);
// The index of the frame that `value` means: its name, or its place from 1.
bool sheet_find_frame(const SheetBuilder *sheet, const JsonFile *file, const json_t *value,
                      size_t *index, Error *err);
// The image that `file` means by `name`, which may be NULL, or else the one named like the file.
const char *sheet_find_image(SheetBuilder *sheet, const JsonFile *file, const char *name,
                             Error *err);

// Each reads one member of `object`, and leaves `*out` as it is if that is absent.
// A list of two numbers, or an object of "x" and "y", or of a width and a height.
bool sheet_read_pair(const JsonFile *file, const json_t *object, const char *key, Vec2 *out,
                     Error *err);
bool sheet_read_direction(const JsonFile *file, const json_t *object, PlayDirection *out,
                          Error *err);
// `value` itself: a list of four numbers, or an object of "x", "y", a width and a height.
bool sheet_read_rect(const JsonFile *file, const json_t *value, Rect *out, Error *err);

// The formats.
bool sheet_read_ghost(SheetBuilder *sheet, const JsonFile *file, Error *err);
bool sheet_read_metadata(SheetBuilder *sheet, const JsonFile *file, Error *err);
bool sheet_is_exported(const json_t *root); // By Aseprite or TexturePacker.
bool sheet_read_exported(SheetBuilder *sheet, const JsonFile *file, Error *err);
