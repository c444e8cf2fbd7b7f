// Where the kit meets the typesetter and the renderer, which their owner lends.
#include "render/shapes.h"
#include "ui/ui.h"

static TextSize measure(void *typesetter, Bytes text, const TextStyle *style) {
    return text_measure(typesetter, (Text){&(TextSpan){text, RGBA_WHITE}, 1}, style);
}

static TextLetters find_letters(void *typesetter, Bytes text, const TextStyle *style) {
    return text_letters(typesetter, (Text){&(TextSpan){text, RGBA_WHITE}, 1}, style);
}

UiRuler ui_ruler_of(Typesetter *typesetter) { return (UiRuler){measure, typesetter, find_letters}; }

static void paint_image(Render *render, const UiCommand *command) {
    Sprite sprite;
    if (!render_resolve(render, command->image, &sprite)) return;
    Transform before = render_transform(render);
    Rect rect = command->rect;
    float scale = command->scale;
    render_set_transform(
        render, transform_scale(transform_translate(before, rect.x, rect.y), scale, scale));
    render_nine_slice(render, &sprite, (Rect){0, 0, rect.width / scale, rect.height / scale},
                      command->borders);
    render_set_transform(render, before);
}

void ui_paint(const UiDrawList *list, Typesetter *typesetter, Render *render) {
    ui_paint_with(list, typesetter, render, (UiAreaPainter){0});
}

void ui_paint_with(const UiDrawList *list, Typesetter *typesetter, Render *render,
                   UiAreaPainter areas) {
    int clips = 0;
    ARRAY_EACH (const UiCommand, command, &list->commands) {
        Rect rect = command->rect;
        render_set_color(render, command->color);
        switch (command->kind) {
        case UI_DRAW_RECT: render_rect(render, rect, command->radius, command->line); break;
        case UI_DRAW_LINE:
            render_line(render, (Vec2){rect.x, rect.y},
                        (Vec2){rect.x + rect.width, rect.y + rect.height}, command->line);
            break;
        case UI_DRAW_TEXT: {
            TextSpan span = {{list->text.data + command->text_at, command->text_size}, RGBA_WHITE};
            text_draw(typesetter, render, (Text){&span, 1}, &command->style, rect.x, rect.y);
            break;
        }
        case UI_DRAW_IMAGE: paint_image(render, command); break;
        case UI_DRAW_AREA:
            if (!areas.paint || !render_push(render)) break;
            areas.paint(areas.context, command);
            render_pop(render);
            break;
        case UI_DRAW_CLIP:
            clips += render_push(render);
            render_set_scissor(render, &rect);
            break;
        case UI_DRAW_UNCLIP: clips -= clips > 0 && render_pop(render); break;
        }
    }
    for (; clips > 0; clips--) render_pop(render);
}
