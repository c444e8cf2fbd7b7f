// What an emitter makes, and how that behaves. Files and scripts set the same named fields.
#pragma once

#include "assets/kind.h"
#include "render/render.h"

#define PARTICLES_MAX 2000000 // Alive at once, over all emitters. Past it none is born.
#define EFFECT_MAX_STOPS 8    // Sizes or colours over a life.
#define EFFECT_MAX_NUMBERS (EFFECT_MAX_STOPS * 4)

typedef enum { AREA_RECT, AREA_ELLIPSE, AREA_RING } AreaShape;

// Each particle takes a value from `low` to `high` at random.
typedef struct {
    float low, high;
} Range;

// Values that are evenly spaced over a life.
typedef struct {
    float count;
    float values[EFFECT_MAX_NUMBERS];
} Stops;

// Every field is made of floats, choices and flags too.
typedef struct {
    float rate, burst, duration, max, warm_up;
    float shape;
    Vec2 area;
    float direction, spread, outward;
    Range lifetime, speed, size, angle, spin;
    Vec2 gravity;
    float drag, radial, tangential;
    Stops sizes, colors;
    float blend, face_motion, relative;
} Effect;

typedef enum {
    FIELD_NUMBER,
    FIELD_COUNT,  // A whole number.
    FIELD_RANGE,  // One number or two.
    FIELD_PAIR,   // Two numbers.
    FIELD_SIZES,  // A list of numbers.
    FIELD_COLORS, // A list of colours, each given as four numbers.
    FIELD_FLAG,   // 0 or 1.
    FIELD_CHOICE, // The place of a name in `choices`.
} FieldKind;

typedef struct {
    const char *name;
    FieldKind kind;
    size_t offset;
    float low, high;
    const char *const *choices;
} EffectField;

extern const EffectField effect_fields[]; // At most 32, ended by {0}.

Effect effect_default(void);
// What a field takes, in words: "a number, or a list of two".
const char *effect_field_expects(const EffectField *field);
// Checks how many numbers there are and their range.
bool effect_set(Effect *effect, const EffectField *field, const float *numbers, size_t count,
                Error *err);
// Copies the fields whose bits, by place in effect_fields, are set.
void effect_copy(Effect *to, const Effect *from, uint32_t fields);

// What particles show: an image, or an animation played once over each life.
typedef struct {
    Image image; // IMAGE_NONE, with no animation: a small white square.
    Handle animation;
} ParticleLook;

// The data of an asset of particles_kind: a JSON file of the fields above.
typedef struct {
    Effect effect;
    ParticleLook look;
    Handle sheet;
    const char *part; // The name of its frame or animation.
    bool animated;
} EffectFile;

extern const AssetKind particles_kind;
