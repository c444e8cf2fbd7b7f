// What effects and lighting are made with: the renderer's own shaders, and scratch canvases.
#include "core/embedded.h"
#include "render/internal.h"

#define STOCK_FILE "assets/shaders/stock.glsl"
enum { SCRATCH_FRAMES = 300 }; // A canvas that is unused for so long is freed.

static bool read_stock(Render *render, Shader *shader, unsigned parts, Error *err) {
    static const char *const bits[] = {"BLOOM", "GRADE", "PALETTE", "VIGNETTE", "CRT", "REPLACED"};
    static const char *const others[] = {"BRIGHT",     "BLUR", "SHIFT", "LAMP",
                                         "BUMPY_LAMP", "LIT",  "MIX"};
    Buffer source = {0};
    if (parts >= STOCK_BRIGHT) buffer_printf(&source, "#define %s\n", others[parts - STOCK_BRIGHT]);
    for (size_t i = 0; parts < STOCK_BRIGHT && i < COUNT_OF(bits); i++)
        if (parts >> i & 1) buffer_printf(&source, "#define %s\n", bits[i]);
    Bytes file = embedded_find(STOCK_FILE);
    buffer_append(&source, file.data, file.size);
    bool ok = source.failed ? error_out_of_memory(err)
                            : shader_add_source(shader, SOURCE_EITHER, STOCK_FILE,
                                                buffer_bytes(&source), &render->stock_arena, err);
    buffer_free(&source);
    return ok;
}

Resource *stock_shader(Render *render, unsigned parts) {
    if (render->stock_shaders[parts]) return render->stock_shaders[parts];
    Error err;
    error_out_of_memory(&err);
    Shader *shader = arena_alloc(&render->stock_arena, 1, sizeof *shader);
    Resource *made = shader && read_stock(render, shader, parts, &err)
                         ? resource_create(render, RESOURCE_SHADER)
                         : NULL;
    if (made)
        made->asset = shader;
    else
        render_fail(render, &err);
    return render->stock_shaders[parts] = made;
}

static void scratch_drop(Render *render, ScratchCanvas *scratch) {
    resource_retire(render, scratch->canvas);
    *scratch = (ScratchCanvas){0};
}

Resource *scratch_take(Render *render, int width, int height, TexelFormat format) {
    ScratchCanvas *chosen = NULL;
    bool fits = false;
    for (ScratchCanvas *s = render->scratch; !fits && s < render->scratch + SCRATCH_CANVASES; s++) {
        if (s->taken) continue;
        fits = s->canvas && s->canvas->width == width && s->canvas->height == height &&
               s->canvas->format == format;
        if (fits || !chosen || s->used_in < chosen->used_in) chosen = s;
    }
    if (chosen && !fits) {
        scratch_drop(render, chosen);
        chosen->canvas = resource_create_image(render, RESOURCE_CANVAS, width, height, format);
    }
    if (!chosen || !chosen->canvas) {
        render_out_of_memory(render);
        return NULL;
    }
    chosen->canvas->retired = chosen->taken = true;
    chosen->used_in = render->frames + 1;
    return chosen->canvas;
}

void scratch_give_back(Render *render, const Resource *canvas) {
    for (int i = 0; i < SCRATCH_CANVASES; i++)
        if (render->scratch[i].canvas == canvas) render->scratch[i].taken = false;
}

void scratch_target(Render *render, Resource *canvas) {
    pass_close(render);
    render->detour = canvas;
}

void scratch_expire(Render *render) {
    render->frames++;
    for (ScratchCanvas *s = render->scratch; s < render->scratch + SCRATCH_CANVASES; s++)
        if (s->canvas && s->used_in + SCRATCH_FRAMES < render->frames) scratch_drop(render, s);
}

void stock_free(Render *render) {
    for (int i = 0; i < SCRATCH_CANVASES; i++) scratch_drop(render, &render->scratch[i]);
    for (int i = 0; i < STOCK_SHADERS; i++) resource_retire(render, render->stock_shaders[i]);
    arena_free(&render->stock_arena);
}
