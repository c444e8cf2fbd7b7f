// ghost.render: the stock effects, and enlarging pixel art.
#include "api/render/arguments.h"
#include "render/camera.h"
#include "render/canvas.h"
#include "render/effects.h"

#define TABLE_TYPES "ghost.Texture|ghost.Canvas"

static const ApiOptions effects_options = {
    "ghost.Effects",
    "Post-processing effects, in the order in which they apply. Each is off unless it is given.",
    (const ApiOption[]){
        {"blur?", "number", "A Gaussian blur of this radius in pixels."},
        {"bloom?", "number", "The strength of the glow round bright things. 1 is plain to see."},
        {"bloom_threshold?", "number", "What is darker does not glow. 0.6 by default."},
        {"bloom_radius?", "number", "How far the glow reaches, in pixels. 24 by default."},
        {"grade?", TABLE_TYPES,
         "A colour lookup table: a row of N squares of N pixels, such as 256 by 16."},
        {"grade_amount?", "number", "How much of the grading applies, from 0 to 1, the default."},
        {"vignette?", "number", "How much the corners darken, from 0 to 1."},
        {"palette?", TABLE_TYPES,
         "Each colour becomes the nearest of this image's, of 256 pixels at most."},
        {"dither?", "number", "With a palette: the strength of an ordered dither, from 0 to 1."},
        {"crt?", "number", "The strength of scanlines and an aperture grille, from 0 to 1."},
        {"crt_curve?", "number", "How much the picture bulges, from 0 to 1."},
        {0},
    },
};

// The size is left at zero if it is not given.
static Image read_table(Options options, const char *name, Vec2 *size) {
    Image image = option_image(options, name);
    Sprite sprite = {0};
    if (image.kind == IMAGE_FRAME)
        api_fail(options.L, "option '%s' must be a whole texture or canvas, not a frame", name);
    if (image.kind != IMAGE_NONE) render_resolve(api_render(options.L), image, &sprite);
    *size = sprite.size;
    return image;
}

static int l_effects(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &effects_options);
    PostEffects effects = {0};
    Vec2 size;
    effects.blur = option_between(options, "blur", 0, EFFECTS_MAX_RADIUS, 0);
    effects.bloom = option_between(options, "bloom", 0, 100, 0);
    effects.bloom_threshold = option_between(options, "bloom_threshold", 0, 100, 0.6F);
    effects.bloom_radius = option_between(options, "bloom_radius", 0, EFFECTS_MAX_RADIUS, 24);
    effects.grade = read_table(options, "grade", &size);
    if (size.x != size.y * size.y)
        api_fail(L,
                 "option 'grade' must be N squares of N pixels in a row, such as 256 by 16; got %g "
                 "by %g",
                 size.x, size.y);
    effects.grade_amount = option_between(options, "grade_amount", 0, 1, 1);
    effects.vignette = option_between(options, "vignette", 0, 1, 0);
    effects.palette = read_table(options, "palette", &size);
    if (size.x * size.y > EFFECTS_MAX_PALETTE)
        api_fail(L, "option 'palette' may have %d pixels at most; got %g by %g",
                 EFFECTS_MAX_PALETTE, size.x, size.y);
    effects.dither = option_between(options, "dither", 0, 1, 0);
    effects.crt = option_between(options, "crt", 0, 1, 0);
    effects.crt_curve = option_between(options, "crt_curve", 0, 1, 0);
    render_effects(api_render(L), &effects);
    return 0;
}

static int l_enlarge(lua_State *L) {
    const Simulation *sim = api_sim(L);
    if (render_on_canvas(api_render(L)))
        api_fail(L, "the target is a canvas; only the screen can be enlarged");
    Transform exact = camera_transform(sim->camera, sim->alpha, (Vec2){1, 1}, false);
    Transform drawn = camera_transform(sim->camera, sim->alpha, (Vec2){1, 1}, true);
    render_enlarge(api_render(L), (Vec2){exact.tx - drawn.tx, exact.ty - drawn.ty});
    return 0;
}

const ApiModule effects_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"effects", l_effects, API_DRAW, "effects: ghost.Effects", NULL,
             "Passes all that is on the target so far through stock effects, as `post` does "
             "through a shader."},
            {"enlarge", l_enlarge, API_DRAW, "", NULL,
             "In a pixel-art game, scales what is on the screen up to the window's resolution, "
             "moved by the camera's fraction of a pixel. The rest of the frame is drawn at that "
             "resolution, in the same units. In any other game it does nothing."},
            {0},
        },
    .options = (const ApiOptions *const[]){&effects_options, NULL},
};
