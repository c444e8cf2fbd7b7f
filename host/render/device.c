// The objects in the GL context: making each when it is first needed, and filling it.
#include "platform/clock.h"
#include "render/internal.h"

#define STRIP_BYTES (256 << 10) // Premultiplied and uploaded at a time.
// Bytes. A driver may zero a new texture, so making one this large gets a budget to itself.
#define LARGE_TEXTURE (2 << 20)

static void create_samplers(Device *device) {
    static const GLint shrinking[FILTER_COUNT] = {GL_LINEAR, GL_NEAREST, GL_LINEAR,
                                                  GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[WRAP_COUNT] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const Gl *gl = &device->gl;
    for (int filter = FILTER_NEAREST; filter < FILTER_COUNT; filter++) {
        gl->GenSamplers(WRAP_COUNT, device->samplers[filter]);
        for (int wrap = 0; wrap < WRAP_COUNT; wrap++) {
            GLuint sampler = device->samplers[filter][wrap];
            gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[filter]);
            gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                                  filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
            gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
            gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
        }
    }
}

bool device_start(Render *render, const Window *window, Error *err) {
    Device *device = &render->device;
    const Gl *gl = &device->gl;
    if (!gl_load(&device->gl, window, err)) return false;
    LOG(render->log, LOG_INFO, "render", "%s, %s", (const char *)gl->GetString(GL_VERSION),
        (const char *)gl->GetString(GL_RENDERER));
    gl->GenBuffers(1, &device->stream);
    gl->GenBuffers(1, &device->corners);
    gl->GenBuffers(1, &device->indices);
    memset(device->arrays, 0, sizeof device->arrays);
    create_samplers(device);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->Disable(GL_DITHER);
    gl->DepthFunc(GL_LEQUAL);
    render->uploaded_revision = assets_table(render->assets)->revision - 1;
    return device->running = true;
}

void device_release(Render *render, Resource *resource) {
    const Gl *gl = &render->device.gl;
    programs_free(render, &resource->programs);
    if (render->device.running) {
        gl->DeleteFramebuffers(1, &resource->framebuffer);
        gl->DeleteRenderbuffers(1, &resource->depth);
        gl->DeleteTextures(1, &resource->texture);
        gl->DeleteBuffers(2, resource->buffers);
    }
    resource->texture = resource->framebuffer = resource->depth = 0;
    resource->buffers[0] = resource->buffers[1] = 0;
    resource->mipmapped = false;
}

void device_forget(Render *render) {
    render->device.running = false;
    render->changes++;
    programs_free(render, &render->device.programs);
    for (Resource *r = render->resources; r; r = r->next) device_release(render, r);
}

// WebGL cannot swizzle, so under OpenGL ES coverage is stored as RGBA.
static bool has_one_channel(const Gl *gl, const Resource *image) {
    return image->format == TEXELS_COVERAGE && !gl->es;
}

typedef struct {
    GLint stored;
    GLenum channels, type;
} GlFormat;

static GlFormat format_of(const Gl *gl, const Resource *image) {
    if (has_one_channel(gl, image)) return (GlFormat){GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    if (image->format == TEXELS_FLOAT) return (GlFormat){GL_R32F, GL_RED, GL_FLOAT};
    if (image->format == TEXELS_HALVES && gl->draws_on_floats)
        return (GlFormat){GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    return (GlFormat){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

static bool create_texture(Render *render, Resource *image) {
    const Gl *gl = &render->device.gl;
    if (MAX(image->width, image->height) > gl->max_texture_size) {
        Error err;
        error_set(&err, "an image of %d by %d is over this graphics card's limit of %d",
                  image->width, image->height, gl->max_texture_size);
        return render_fail(render, &err);
    }
    GlFormat format = format_of(gl, image);
    gl->GenTextures(1, &image->texture);
    gl->BindTexture(GL_TEXTURE_2D, image->texture);
    // Without this a driver sets memory aside for mipmaps, which few textures have.
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format.stored, image->width, image->height, 0, format.channels,
                   format.type, NULL);
    if (has_one_channel(gl, image))
        for (GLenum channel = GL_TEXTURE_SWIZZLE_G; channel <= GL_TEXTURE_SWIZZLE_A; channel++)
            gl->TexParameteri(GL_TEXTURE_2D, channel, GL_RED);
    if (image->kind == RESOURCE_TEXTURE) resource_mark_stale(image, 0, image->height);
    return true;
}

// In runs of a fixed length, which compilers turn into vector instructions.
static inline void premultiply_run(uint8_t *restrict to, const uint8_t *restrict from,
                                   size_t bytes) {
    for (size_t i = 0; i < bytes; i += 4) {
        uint32_t texel;
        memcpy(&texel, from + i, 4);
        uint32_t alpha = texel >> 24;
        // Two channels at a time. Each sum and shift divides by 255, rounding to the nearest.
        uint32_t even = (texel & 0xFF00FF) * alpha + 0x800080,
                 green = (texel >> 8 & 0xFF) * alpha + 0x80;
        texel = ((even + (even >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) |
                ((green + (green >> 8)) & 0xFF00) | alpha << 24;
        memcpy(to + i, &texel, 4);
    }
}

void texels_premultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t bytes) {
    enum { RUN = 64 };
    for (; bytes >= RUN; bytes -= RUN, to += RUN, from += RUN) premultiply_run(to, from, RUN);
    premultiply_run(to, from, bytes);
}

static void widen_coverage(uint8_t *restrict to, const uint8_t *restrict from, size_t bytes) {
    for (size_t i = 0; i < bytes * 4; i++) to[i] = from[i / 4];
}

static bool upload_rows(Render *render, Resource *image, int most_rows) {
    const Gl *gl = &render->device.gl;
    bool widens = image->format == TEXELS_COVERAGE && !has_one_channel(gl, image);
    size_t pitch = image->width * resource_texel_size(image),
           strip_pitch = (size_t)image->width * 4;
    int end = image->stale_top + MIN(most_rows, image->stale_bottom - image->stale_top);
    while (image->stale_top < end) {
        int rows = end - image->stale_top;
        const uint8_t *texels = image->asset ? ((const Texture *)image->asset)->pixels : image->own;
        texels += image->stale_top * pitch;
        if (image->asset || widens) {
            rows = MIN(rows, (int)(STRIP_BYTES / strip_pitch));
            if (!ARRAY_RESERVE(&render->strip, rows * strip_pitch))
                return render_out_of_memory(render);
            (widens ? widen_coverage : texels_premultiply)(render->strip.items, texels,
                                                           rows * pitch);
            texels = render->strip.items;
        }
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, image->stale_top, image->width, rows,
                          format_of(gl, image).channels, format_of(gl, image).type, texels);
        image->stale_top += rows;
        image->mipmapped = false;
    }
    return true;
}

// Clears the bound framebuffer, whatever the last command left switched on.
static void clear_new(const Gl *gl, GLbitfield what) {
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(what);
}

bool device_bind_target(Render *render, Resource *canvas, bool with_depth) {
    const Gl *gl = &render->device.gl;
    GLbitfield fresh = 0;
    if (!canvas->texture) {
        if (!create_texture(render, canvas)) return false;
        gl->GenFramebuffers(1, &canvas->framebuffer);
        fresh = GL_COLOR_BUFFER_BIT;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    if (fresh)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 canvas->texture, 0);
    if (with_depth && !canvas->depth) {
        gl->GenRenderbuffers(1, &canvas->depth);
        gl->BindRenderbuffer(GL_RENDERBUFFER, canvas->depth);
        gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, canvas->width,
                                canvas->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                    canvas->depth);
        fresh |= GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    }
    if (!fresh) return true;
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        device_release(render, canvas);
        Error err;
        error_set(&err, "the graphics card has no room for a canvas of %d by %d", canvas->width,
                  canvas->height);
        return render_fail(render, &err);
    }
    clear_new(gl, fresh);
    return true;
}

bool device_bind_image(Render *render, Resource *resource, int most_rows) {
    if (!resource->texture &&
        (resource->kind == RESOURCE_CANVAS || !create_texture(render, resource)))
        return false;
    render->device.gl.BindTexture(GL_TEXTURE_2D, resource->texture);
    return upload_rows(render, resource, most_rows);
}

void device_bind_geometry(Render *render, Resource *resource) {
    const Gl *gl = &render->device.gl;
    const Mesh *mesh = resource->asset;
    bool fresh = !resource->buffers[0];
    if (fresh) gl->GenBuffers(mesh ? 2 : 1, resource->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, resource->buffers[0]);
    if (mesh) gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, resource->buffers[1]);
    if (!fresh) return;
    if (mesh) {
        gl->BufferData(GL_ARRAY_BUFFER, mesh->vertex_count * sizeof *mesh->vertices, mesh->vertices,
                       GL_STATIC_DRAW);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->triangle_count * sizeof(uint32_t[3]),
                       mesh->indices, GL_STATIC_DRAW);
    } else {
        size_t size = layout_sizes[resource->layout] + (resource->has_extra ? sizeof(float[4]) : 0);
        gl->BufferData(GL_ARRAY_BUFFER, resource->count * size, resource->own, GL_STATIC_DRAW);
    }
}

bool render_uploads_pending(const Render *render) {
    return render->device.running && !window_is_headless(render->window) &&
           !window_minimized(render->window) &&
           render->uploaded_revision != assets_table(render->assets)->revision;
}

bool render_upload_some(Render *render, double seconds) {
    if (!render_uploads_pending(render)) return false;
    const AssetTable *table = assets_table(render->assets);
    double deadline = os_thread_cpu_seconds() + seconds;
    bool worked = false;
    for (uint32_t i = 0; i < table->count; i++) {
        const Slot *slot =
            asset_slot(render, (Handle){i, table->entries[i].generation}, RESOURCE_TEXTURE);
        if (!slot) continue;
        Resource *copy = slot->resource;
        if (MAX(copy->width, copy->height) > render->device.gl.max_texture_size) continue;
        if (worked && !copy->texture && texture_bytes(copy->asset) >= LARGE_TEXTURE) return true;
        while (!copy->texture || copy->stale_top < copy->stale_bottom) {
            if (!device_bind_image(render, copy, STRIP_BYTES / 4 / copy->width)) break;
            if (os_thread_cpu_seconds() >= deadline) return true;
            worked = true;
        }
    }
    render->uploaded_revision = table->revision;
    return false;
}
