#include "particles/effect.h"

#include <string.h>

#define FAR 1e6F          // Of a size, a speed or an acceleration.
#define LONGEST 3600.0F   // Seconds of life.
#define LARGEST 1000.0F   // Times the image's size.
#define MOST_TURN 1000.0F // Radians, or radians a second.

static const char *const shape_names[] = {"rect", "ellipse", "ring", NULL};

#define FIELD(name, ...)                                                                           \
    { #name, .offset = offsetof(Effect, name), .kind = __VA_ARGS__ }

const EffectField effect_fields[] = {
    FIELD(rate, FIELD_NUMBER, .high = 1e7F),
    FIELD(burst, FIELD_COUNT, .high = PARTICLES_MAX),
    FIELD(duration, FIELD_NUMBER, .high = FAR),
    FIELD(max, FIELD_COUNT, .high = PARTICLES_MAX),
    FIELD(warm_up, FIELD_NUMBER, .high = 30),
    FIELD(shape, FIELD_CHOICE, .high = AREA_RING, .choices = shape_names),
    FIELD(area, FIELD_PAIR, .high = FAR),
    FIELD(direction, FIELD_NUMBER, .low = -MOST_TURN, .high = MOST_TURN),
    FIELD(spread, FIELD_NUMBER, .high = MOST_TURN),
    FIELD(outward, FIELD_FLAG, .high = 1),
    FIELD(lifetime, FIELD_RANGE, .low = 0.001F, .high = LONGEST),
    FIELD(speed, FIELD_RANGE, .low = -FAR, .high = FAR),
    FIELD(size, FIELD_RANGE, .high = LARGEST),
    FIELD(angle, FIELD_RANGE, .low = -MOST_TURN, .high = MOST_TURN),
    FIELD(spin, FIELD_RANGE, .low = -MOST_TURN, .high = MOST_TURN),
    FIELD(gravity, FIELD_PAIR, .low = -FAR, .high = FAR),
    FIELD(drag, FIELD_NUMBER, .high = FAR),
    FIELD(radial, FIELD_NUMBER, .low = -FAR, .high = FAR),
    FIELD(tangential, FIELD_NUMBER, .low = -FAR, .high = FAR),
    FIELD(sizes, FIELD_SIZES, .high = LARGEST),
    FIELD(colors, FIELD_COLORS, .high = 1),
    FIELD(blend, FIELD_CHOICE, .high = BLEND_REPLACE, .choices = render_blend_names),
    FIELD(face_motion, FIELD_FLAG, .high = 1),
    FIELD(relative, FIELD_FLAG, .high = 1),
    {0},
};

static const struct {
    size_t fewest, most, size;
    const char *words;
} kinds[] = {
    [FIELD_NUMBER] = {1, 1, sizeof(float), "a number"},
    [FIELD_COUNT] = {1, 1, sizeof(float), "a whole number"},
    [FIELD_RANGE] = {1, 2, sizeof(Range), "a number, or a list of the least and the most"},
    [FIELD_PAIR] = {2, 2, sizeof(Vec2), "a list of two numbers"},
    [FIELD_SIZES] = {1, EFFECT_MAX_STOPS, sizeof(Stops), "a list of 1 to 8 numbers"},
    [FIELD_COLORS] = {4, EFFECT_MAX_NUMBERS, sizeof(Stops),
                      "a list of 1 to 8 colours, each a list of 3 or 4 numbers"},
    [FIELD_FLAG] = {1, 1, sizeof(float), "true or false"},
    [FIELD_CHOICE] = {1, 1, sizeof(float), "a name"},
};

Effect effect_default(void) {
    return (Effect){.max = PARTICLES_MAX,
                    .spread = 2 * PI,
                    .lifetime = {1, 1},
                    .speed = {100, 100},
                    .size = {1, 1},
                    .sizes = {1, {1}},
                    .colors = {4, {1, 1, 1, 1}}};
}

const char *effect_field_expects(const EffectField *field) { return kinds[field->kind].words; }

bool effect_set(Effect *effect, const EffectField *field, const float *numbers, size_t count,
                Error *err) {
    if (count < kinds[field->kind].fewest || count > kinds[field->kind].most ||
        (field->kind == FIELD_COUNT && numbers[0] != floorf(numbers[0]))) {
        return error_set(err, "'%s' must be %s", field->name, effect_field_expects(field));
    }
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] >= field->low && numbers[i] <= field->high) continue;
        return error_set(err, "'%s' must be from %.7g to %.8g, got %.8g", field->name, field->low,
                         field->high, numbers[i]);
    }
    char *place = (char *)effect + field->offset;
    if (field->kind == FIELD_RANGE) {
        float first = numbers[0], last = numbers[count - 1];
        memcpy(place, &(Range){MIN(first, last), MAX(first, last)}, sizeof(Range));
    } else if (field->kind == FIELD_SIZES || field->kind == FIELD_COLORS) {
        Stops stops = {.count = (float)count};
        memcpy(stops.values, numbers, count * sizeof *numbers);
        memcpy(place, &stops, sizeof stops);
    } else {
        memcpy(place, numbers, count * sizeof *numbers);
    }
    return true;
}

void effect_copy(Effect *to, const Effect *from, uint32_t fields) {
    for (const EffectField *field = effect_fields; field->name; field++, fields >>= 1) {
        if (!(fields & 1)) continue;
        memcpy((char *)to + field->offset, (const char *)from + field->offset,
               kinds[field->kind].size);
    }
}
