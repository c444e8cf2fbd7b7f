// Seeing or hearing one asset.
#include "assets/data.h"
#include "assets/mesh.h"
#include "assets/sheet.h"
#include "assets/sound.h"
#include "devtools/panel.h"
#include "map/map.h"

#include <jansson.h>

enum { MOST_LINES = 200, MOST_LISTED = 100, MOST_TRIANGLES = 3000, MOST_JSON = 8192 };
#define STAGE_HEIGHT 128.0f
#define CHECK 16.0f
#define MOST_ZOOM 8.0f

static Rect take_stage(Inspector *in, float height) {
    Rect stage = ui_next(in->ui, height);
    ui_draw_rect(in->ui, stage, panel_color(in, UI_FIELD), 3, 0);
    return stage;
}

// On a chequered ground, which shows what is transparent.
static void draw_fitted(Inspector *in, Image image, Rect stage) {
    Sprite sprite;
    if (!render_resolve(in->subject->render, image, &sprite)) return;
    float scale = MIN(stage.width / MAX(sprite.size.x, 1), stage.height / MAX(sprite.size.y, 1));
    if (scale > 1) scale = MIN(floorf(scale), MOST_ZOOM);
    Vec2 size = vec2_scale(sprite.size, scale);
    Rect at = {roundf(stage.x + (stage.width - size.x) / 2),
               roundf(stage.y + (stage.height - size.y) / 2), size.x, size.y};
    ui_draw_rect(in->ui, at, (Color){0.22f, 0.22f, 0.25f, 1}, 0, 0);
    for (int row = 0; (float)row * CHECK < size.y; row++)
        for (int column = row % 2; (float)column * CHECK < size.x; column += 2) {
            float x = (float)column * CHECK, y = (float)row * CHECK;
            Rect check = {at.x + x, at.y + y, MIN(CHECK, size.x - x), MIN(CHECK, size.y - y)};
            ui_draw_rect(in->ui, check, (Color){0.3f, 0.3f, 0.33f, 1}, 0, 0);
        }
    ui_draw_image(in->ui, image, at);
}

static void show_texture(Inspector *in, Handle handle, const void *data) {
    const Texture *texture = data;
    draw_fitted(in, (Image){IMAGE_TEXTURE, handle}, take_stage(in, STAGE_HEIGHT));
    panel_fact(in, "Pixels", panel_format(in, "%d × %d", texture->width, texture->height));
}

static void show_sheet(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    const Sheet *sheet = data;
    for (uint32_t i = 0; i < MIN(sheet->animation_count, MOST_LISTED); i++) {
        const Animation *animation = &sheet->animations[i];
        uint32_t step =
            animation_step_at(animation, fmod(in->subject->seconds, animation->duration));
        if (i % 4 == 0) UI_ROW(in->ui, 0, 0, 0, 0);
        Rect stage = take_stage(in, 84), caption = {stage.x, stage.y + 66, stage.width, 18};
        draw_fitted(in, (Image){IMAGE_FRAME, animation->steps[step].frame},
                    (Rect){stage.x + 2, stage.y + 2, stage.width - 4, 64});
        ui_draw_text(in->ui, text_bytes(animation->name), caption, panel_color(in, UI_TEXT),
                     TEXT_CENTER);
    }
    UI_ROW(in->ui, 0);
    draw_fitted(in, (Image){IMAGE_TEXTURE, sheet->frames[0].texture}, take_stage(in, STAGE_HEIGHT));
    panel_fact(in, "Frames", panel_format(in, "%u", sheet->frame_count));
}

static void show_font(Inspector *in, Handle handle, const void *data) {
    (void)data;
    ui_text_field(in->ui, text_bytes("Text to try"), &in->font_sample, 400);
    UiTheme theme = panel_theme();
    theme.font.font = handle;
    ui_set_theme(in->ui, &theme);
    ui_label(in->ui, buffer_bytes(&in->font_sample), theme.colors[UI_TEXT], TEXT_LEFT);
    panel_set_dense(in, false);
}

static void play_button(Inspector *in, const char *label, Handle sound) {
    if (panel_button(in, label))
        panel_request(in, REQUEST_PLAY_SOUND, 1, (EventValue[]){event_handle("sound", sound)});
}

static void show_playable(Inspector *in, Handle handle, const SoundFormat *format) {
    UI_ROW(in->ui, 70, 70, 0);
    play_button(in, "Play", handle);
    play_button(in, "Stop", (Handle){0});
    ui_label(in->ui,
             panel_format(in, "%.2f s, %d Hz, %s", sound_seconds(format), format->rate,
                          format->channels == 1 ? "mono" : "stereo"),
             panel_color(in, UI_FAINT), TEXT_RIGHT);
}

static void show_sound(Inspector *in, Handle handle, const void *data) {
    enum { TRIES = 64 }; // Samples that are looked at for each bar.
    const Sound *sound = data;
    show_playable(in, handle, &sound->format);
    Rect stage = rect_inset(take_stage(in, 80), 4, 4);
    int64_t bars = (int64_t)(stage.width / 2),
            samples = sound->format.frames * sound->format.channels;
    for (int64_t bar = 0; bar < bars && samples > 0; bar++) {
        int peak = 0;
        for (int64_t i = 0; i < TRIES; i++)
            peak = MAX(peak, abs(sound->samples[(bar * TRIES + i) * samples / (bars * TRIES)]));
        float height = MAX(stage.height * (float)peak / 32768, 1);
        ui_draw_rect(
            in->ui,
            (Rect){stage.x + 2 * (float)bar, stage.y + (stage.height - height) / 2, 1, height},
            PANEL_BLUE, 0, 0);
    }
}

static void show_music(Inspector *in, Handle handle, const void *data) {
    show_playable(in, handle, &((const Music *)data)->format);
}

static void show_bank(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    const SoundBank *bank = data;
    for (size_t i = 0; i < MIN(bank->count, MOST_LISTED); i++) {
        if (i % 3 == 0) UI_ROW(in->ui, 0, 0, 0);
        panel_format(in, "%zu %s", i + 1, bank->sounds[i].name);
        play_button(in, buffer_text(&in->text), bank->sounds[i].sound);
    }
    UI_ROW(in->ui, 0);
    panel_fact(in, "Sounds", panel_format(in, "%zu", bank->count));
}

// A wire frame that turns.
static void show_mesh(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    const Mesh *mesh = data;
    Rect stage = take_stage(in, STAGE_HEIGHT);
    float middle[3], across = 0, turn = (float)fmod(in->subject->seconds, 2 * PI);
    for (int i = 0; i < 3; i++) {
        middle[i] = (mesh->low[i] + mesh->high[i]) / 2;
        across = hypotf(across, mesh->high[i] - mesh->low[i]);
    }
    float scale = across > 0 ? stage.height / across : 0;
    for (size_t t = 0; t < mesh->triangle_count; t += mesh->triangle_count / MOST_TRIANGLES + 1) {
        Vec2 corners[3];
        for (size_t i = 0; i < 3; i++) {
            const float *p = mesh->vertices[mesh->indices[t * 3 + i]].position;
            Vec2 flat = vec2_rotate((Vec2){p[0] - middle[0], p[2] - middle[2]}, turn);
            float up = (p[1] - middle[1]) * 0.95f - flat.y * 0.3f;
            corners[i] = (Vec2){stage.x + stage.width / 2 + flat.x * scale,
                                stage.y + stage.height / 2 - up * scale};
        }
        for (int i = 0; i < 3; i++)
            ui_draw_line(in->ui, corners[i], corners[(i + 1) % 3], PANEL_BLUE, 1);
    }
    panel_fact(in, "Triangles", panel_format(in, "%u", mesh->triangle_count));
}

static void show_map(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    const Map *map = data;
    panel_fact(in, "Cells", panel_format(in, "%d × %d", map->width, map->height));
    panel_fact(in, "Tile", panel_format(in, "%d × %d", map->tile_width, map->tile_height));
}

static void show_lines_of(Inspector *in, const Bytes *texts, size_t count) {
    ui_begin_scroll(in->ui, text_bytes("text"), STAGE_HEIGHT, UI_SCROLL_FRAMED);
    panel_set_dense(in, true);
    int shown = 0;
    for (size_t i = 0; i < count && shown < MOST_LINES; i++)
        for (Bytes rest = texts[i], line; shown++ < MOST_LINES && text_next_line(&rest, &line);)
            panel_lines(in, (Bytes){line.data, MIN(line.size, 400)}, panel_color(in, UI_TEXT));
    ui_end_scroll(in->ui);
    panel_set_dense(in, false);
}

static void show_text(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    show_lines_of(in, data, 1);
}

static void show_lines(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    const Lines *lines = data;
    show_lines_of(in, lines->items, lines->count);
}

static int take_json(const char *text, size_t size, void *out) {
    buffer_append(out, text, MIN(size, MOST_JSON));
    return ((Buffer *)out)->size > MOST_JSON ? -1 : 0;
}

static void show_json(Inspector *in, Handle handle, const void *data) {
    (void)handle;
    buffer_clear(&in->text);
    json_dump_callback(data, take_json, &in->text, JSON_INDENT(2) | JSON_ENCODE_ANY);
    show_lines_of(in, (Bytes[]){buffer_bytes(&in->text)}, 1);
}

void asset_preview(Inspector *in, const AssetInfo *asset) {
    static const struct {
        const AssetKind *kind;
        void (*show)(Inspector *in, Handle handle, const void *data);
    } previews[] = {
        {&texture_kind, show_texture}, {&sheet_kind, show_sheet}, {&font_kind, show_font},
        {&sound_kind, show_sound},     {&music_kind, show_music}, {&sound_bank_kind, show_bank},
        {&mesh_kind, show_mesh},       {&map_kind, show_map},     {&text_kind, show_text},
        {&lines_kind, show_lines},     {&json_kind, show_json}};
    for (size_t i = 0; i < COUNT_OF(previews); i++) {
        const void *data = assets_data(in->subject->assets, asset->handle, previews[i].kind);
        if (data) previews[i].show(in, asset->handle, data);
    }
}
