#include "api/assets/asset_view.h"
#include "api/render/arguments.h"
#include "render/canvas.h"

static const ApiType *const image_types[] = {
    [IMAGE_TEXTURE] = &texture_type, [IMAGE_CANVAS] = &canvas_type, [IMAGE_FRAME] = &frame_type};

// IMAGE_NONE if the value is of another type.
static inline Image image_test(lua_State *L, int index) {
    const View *view = lua_touserdata(L, index);
    for (ImageKind kind = IMAGE_TEXTURE; view && kind <= IMAGE_FRAME; kind++)
        if (view->type == image_types[kind]) return (Image){.kind = kind, .handle = view->handle};
    return (Image){0};
}

Image image_check(lua_State *L, int index, Sprite *sprite) {
    Image image = image_test(L, index);
    if (UNLIKELY(image.kind == IMAGE_NONE))
        api_bad_argument(L, index, "a texture, a canvas or a sheet's frame");
    Sprite unused;
    if (!sprite) sprite = &unused;
    if (UNLIKELY(!render_resolve(api_render(L), image, sprite))) {
        // Raises, unless the asset's file has come back.
        view_check(L, index, image_types[image.kind]);
        if (!render_resolve(api_render(L), image, sprite)) api_fail(L, "the image is not loaded");
    }
    return image;
}

Image source_check(lua_State *L, int index, Sprite *sprite) {
    Image image = image_check(L, index, sprite);
    if (image.kind == IMAGE_CANVAS &&
        handle_equal(image.handle, render_canvas(api_render(L)).handle))
        api_fail(L, "a canvas cannot be drawn on itself; change the target first");
    return image;
}

Image whole_image_check(lua_State *L, int index) {
    ImageKind kind = image_test(L, index).kind;
    if (kind != IMAGE_TEXTURE && kind != IMAGE_CANVAS)
        api_bad_argument(L, index, "a texture or a canvas");
    return image_check(L, index, NULL);
}

Image option_image(Options options, const char *name) {
    if (!option_push(options, name)) return (Image){0};
    lua_State *L = options.L;
    if (image_test(L, -1).kind == IMAGE_NONE)
        option_bad(options, name, "a texture, a canvas or a sheet's frame");
    Image image = image_check(L, lua_gettop(L), NULL);
    lua_pop(L, 1);
    return image;
}

void image_push(lua_State *L, Image image) {
    if (image.kind == IMAGE_NONE)
        lua_pushnil(L);
    else
        view_push(L, image_types[image.kind], image.handle);
}

Color option_color(Options options, const char *name, Color fallback) {
    float parts[4] = {0, 0, 0, 1};
    if (!option_floats(options, name, parts, 3, 4)) return fallback;
    return (Color){parts[0], parts[1], parts[2], parts[3]};
}
