// The loop of a browser, which calls for each frame.
#include "game/run.h"

#include "core/plain.h"
#include "platform/web/page.h"
#include "render/render.h"

#include <emscripten.h>

int game_run(const RunDesc *desc, Error *err) {
    Run *run = run_open(desc, err);
    if (run) page_run(run, desc->game.fast);
    return 1;
}

EMSCRIPTEN_KEEPALIVE void page_close(void *context) {
    Error err;
    int status = run_close(context, &err);
    if (err.message[0]) plain_printf(stderr, "%s\n", err.message);
    page_quit(status);
}

static void follow_page(const Host *host) {
    page_fit_window();
    window_set_fullscreen(host->window, page_is_fullscreen());
    if (!page_take_restored_context()) return;
    Error err;
    window_note_gl_reset(host->window);
    if (!render_lose_device(host->render, host->window, &err)) page_fail(err.message);
}

EMSCRIPTEN_KEEPALIVE void page_frame(void *context) {
    Run *run = context;
    if (page_context_is_lost()) return;
    if (!run->desc.game.headless) follow_page(run->sim->host);
    if (!run->sim->halted) page_withdraw_offer();
    if (run_frame(run)) return;
    // Drawing fails when the context goes in the middle of a frame. The game waits for it.
    if (run->failed && page_context_is_lost())
        run->over = run->failed = false;
    else
        page_close(run);
}
