#include "game/screens.h"

#include "core/plain.h"
#include "core/text.h"
#include "input/devices.h"
#include "platform/clock.h"
#include "render/shapes.h"
#include "text/text.h"

enum { LINES_AROUND = 3, MOST_BANNER_LINES = 8, LONGEST_MESSAGE = 900, SMALLEST_APOLOGY = 8 };
#define DONE_SECONDS 1.5
#define NOTICE_SECONDS 8
#define MARGIN 24.0f

static const Color backdrop = {0.08f, 0.08f, 0.12f, 0.96f}, plain = {0.86f, 0.87f, 0.92f, 1},
                   faint = {0.52f, 0.55f, 0.66f, 1}, urgent = {1, 0.47f, 0.47f, 1},
                   marked = {0.45f, 0.12f, 0.16f, 1};

void screens_free(Screens *screens) {
    buffer_free(&screens->source);
    buffer_free(&screens->apology);
    buffer_free(&screens->banner);
}

void screens_show_failure(Screens *screens, const Simulation *sim) {
    const Failure *failure = &sim->failure;
    buffer_clear(&screens->source);
    screens->first_line = MAX(failure->line - LINES_AROUND, 1);
    Error err;
    Buffer file = {0}, text = {0};
    if (paks_read(sim->host->paks, buffer_text(&failure->file), &file, &err))
        text_decode(buffer_bytes(&file), &text, &err);
    Bytes rest = buffer_bytes(&text), line;
    for (int at = 1; at - LINES_AROUND <= failure->line && text_next_line(&rest, &line); at++)
        if (at >= screens->first_line)
            buffer_printf(&screens->source, "%4d  %.*s\n", at, (int)MIN(line.size, 300), line.data);
    buffer_free(&file);
    buffer_free(&text);
}

void screens_show_problem(Screens *screens, const Log *log, const char *problem) {
    LOG(log, LOG_ERROR, "reload", "%s", problem);
    buffer_clear(&screens->banner);
    buffer_printf(&screens->banner, "Not reloaded; the old version plays on.\n%s", problem);
    screens->banner_kind = BANNER_PROBLEM;
}

void screens_forget_problem(Screens *screens) {
    if (screens->banner_kind != BANNER_DONE) buffer_clear(&screens->banner);
    screens->offers_redo = false;
}

void screens_show_changes(Screens *screens, const Log *log, const ChangeReport *report) {
    Buffer *banner = &screens->banner;
    buffer_clear(banner);
    ARRAY_EACH (const char *const, name, &report->reloaded)
        buffer_printf(banner, "%s%s", banner->size ? ", " : "Reloaded ", *name);
    if (banner->size) LOG(log, LOG_INFO, "reload", "%s", buffer_text(banner));
    if (report->needs_restart) {
        static const char offer[] = "Part of the edit needs a restart. F5 restarts, and plays your "
                                    "input back to this moment.";
        LOG(log, LOG_WARN, "reload", "%s", offer);
        buffer_printf(banner, "%s%s", banner->size ? "\n" : "", offer);
        screens->offers_redo = true;
    }
    for (Bytes rest = buffer_bytes(&report->notices), line; text_next_line(&rest, &line);) {
        LOG(log, LOG_WARN, "reload", "%.*s", (int)line.size, line.data);
        buffer_printf(banner, "%s%.*s", banner->size ? "\n" : "", (int)line.size, line.data);
    }
    screens->banner_kind = report->notices.size ? BANNER_NOTICE : BANNER_DONE;
    screens->banner_until = os_seconds() + (report->notices.size ? NOTICE_SECONDS : DONE_SECONDS);
    if (report->problem.size) screens_show_problem(screens, log, buffer_text(&report->problem));
}

void screens_copy_failure(Simulation *sim) {
    Error err;
    Buffer text = {0};
    buffer_printf(&text, "%s\n%s", buffer_text(&sim->failure.message),
                  buffer_text(&sim->failure.traceback));
    if (text.size > 0) plain_rewrite((char *)text.data, "\n\t");
    input_devices_set_clipboard(sim->host->input_devices, buffer_text(&text), &err);
    buffer_free(&text);
}

// Writes down the window, in points.
typedef struct {
    Simulation *sim;
    float width, height, y;
} ScreenPage;

static void fill(const ScreenPage *page, Color color, Rect rect) {
    render_set_color(page->sim->host->render, color);
    render_rect(page->sim->host->render, rect, 0, 0);
}

static TextStyle style_of(const ScreenPage *page, int size, bool wraps) {
    return (TextStyle){
        .builtin = FONT_MONO, .size = size, .width = wraps ? page->width - 2 * MARGIN : 0};
}

static float height_of(const ScreenPage *page, Bytes text, TextStyle style) {
    Text spans = {&(TextSpan){text, RGBA_WHITE}, 1};
    return (float)text_measure(page->sim->host->typesetter, spans, &style).height;
}

static void write_text(ScreenPage *page, Color color, Bytes text, TextStyle style) {
    Simulation *sim = page->sim;
    Text spans = {&(TextSpan){text, RGBA_WHITE}, 1};
    render_set_color(sim->host->render, color);
    page->y +=
        (float)text_draw(sim->host->typesetter, sim->host->render, spans, &style, MARGIN, page->y)
            .height;
}

// Writes as many of the lines as end above `bottom`. Line `mark`, from 0, is highlighted.
static void write_section(ScreenPage *page, const char *title, const Buffer *lines, int mark,
                          float bottom) {
    if (lines->size == 0) return;
    TextStyle style = style_of(page, 13, false);
    float height = text_metrics(page->sim->host->typesetter, &style).line_height;
    page->y += 14;
    write_text(page, faint, text_bytes(title), style);
    page->y += 2;
    Bytes rest = buffer_bytes(lines), line;
    for (int i = 0; page->y + height <= bottom && text_next_line(&rest, &line); i++) {
        if (i == mark)
            fill(page, marked, (Rect){MARGIN - 6, page->y, page->width - 2 * MARGIN + 12, height});
        write_text(page, plain, line, style);
    }
}

static void write_help(ScreenPage *page, const char *keys) {
    const char *loss = page->sim->host->desc.exported ? "   (the game cannot save as it closes)"
                                                      : "   (game.quit will not run)";
    char help[128];
    snprintf(help, sizeof help, "%s%s", keys, page->sim->halt_skips_quit ? loss : "");
    page->y = page->height - 32;
    write_text(page, faint, text_bytes(help), style_of(page, 13, false));
}

static void draw_failure(const Screens *screens, ScreenPage *page, bool reloads) {
    const Failure *failure = &page->sim->failure;
    float bottom = page->height - 44;
    page->y += MARGIN;
    Bytes message = {failure->message.data, MIN(failure->message.size, LONGEST_MESSAGE)};
    write_text(page, urgent, message, style_of(page, 16, true));
    write_section(page, buffer_text(&failure->file), &screens->source,
                  failure->line - screens->first_line, bottom);
    write_section(page, "Locals", &failure->locals, -1, (page->y + bottom) / 2 + 16);
    write_section(page, "Traceback", &failure->traceback, -1, bottom);
    const char *help = reloads ? "Save a fix to go on.   R restart   C copy   Esc quit"
                               : "R restart   C copy   Esc quit";
    write_help(page, help);
}

static void draw_apology(const Screens *screens, ScreenPage *page) {
    TextStyle style = style_of(page, 18, true);
    style.builtin = FONT_SANS;
    Bytes text = buffer_bytes(&screens->apology);
    float room = page->height - 40;
    while (style.size > SMALLEST_APOLOGY && height_of(page, text, style) > room) style.size--;
    page->y = MAX((room - height_of(page, text, style)) / 3, 0);
    write_text(page, plain, text, style);
    write_help(page, "R restart   Esc quit");
}

static void draw_banner(const Screens *screens, ScreenPage *page) {
    static const Color colors[] = {[BANNER_DONE] = {0.1f, 0.36f, 0.22f, 0.92f},
                                   [BANNER_NOTICE] = {0.42f, 0.31f, 0.06f, 0.94f},
                                   [BANNER_PROBLEM] = {0.55f, 0.1f, 0.14f, 0.96f}};
    Bytes text = buffer_bytes(&screens->banner), rest = text, line;
    for (int i = 0; i < MOST_BANNER_LINES && text_next_line(&rest, &line); i++)
        text.size = (size_t)(line.data + line.size - text.data);
    TextStyle style = style_of(page, 13, true);
    fill(page, colors[screens->banner_kind],
         (Rect){0, 0, page->width, height_of(page, text, style) + 12});
    page->y = 6;
    write_text(page, (Color){1, 1, 1, 1}, text, style);
    page->y += 6;
}

void screens_draw(const Screens *screens, Simulation *sim, bool reloads) {
    bool has_banner = screens->banner.size > 0 && (screens->banner_kind == BANNER_PROBLEM ||
                                                   (sim->halted && screens->offers_redo) ||
                                                   os_seconds() < screens->banner_until);
    // News of success would contradict the error screen.
    if (sim->halted && screens->banner_kind == BANNER_DONE) has_banner = false;
    if (!has_banner && !sim->halted) return;
    WindowLayout layout = window_layout(sim->host->window);
    Vec2 size = window_layout_points(layout);
    ScreenPage page = {sim, size.x, size.y};
    render_begin_overlay(sim->host->render);
    render_set_transform(sim->host->render,
                         transform_scale(TRANSFORM_IDENTITY, layout.density, layout.density));
    if (sim->halted) fill(&page, backdrop, (Rect){0, 0, page.width, page.height});
    page.width = MAX(page.width - screens->left - screens->right, 8 * MARGIN);
    render_set_transform(sim->host->render, transform_translate(render_transform(sim->host->render),
                                                                screens->left, 0));
    if (has_banner) draw_banner(screens, &page);
    if (sim->halted && sim->host->desc.exported)
        draw_apology(screens, &page);
    else if (sim->halted)
        draw_failure(screens, &page, reloads);
}
