// What the page's side of the player offers to C. imports.js defines each function.
#pragma once

#include "core/base.h"

// Real time that was spent waiting for downloads.
double page_waited_seconds(void);
// Asks for these bytes of the game's file, and returns how much of them has come, from 0 to 1.
double page_preload(const char *path, double offset, double size);
// Fills `out` with a whole built-in font, by its embedded name. It may wait for a download.
void page_read_font(const char *name, uint8_t *out, size_t size);

// Shows the player a sentence in place of the game, and runs no more C.
_Noreturn void page_fail(const char *message);
void page_offer_folder(const char *path);
void page_withdraw_offer(void);
// Has page_frame called for each frame from now on. It does not return, but leaves the stack as it
// is, so its callers' variables last.
_Noreturn void page_run(void *context, bool fast);
void page_quit(int status);

// Gives the canvas as many pixels as it covers, and writes its size in points. Returns whether
// either size has changed.
bool page_fit_canvas(int *width, int *height);
void page_set_fullscreen(bool on);
bool page_is_fullscreen(void); // Also while a request waits for a gesture.
bool page_context_is_lost(void);
bool page_take_restored_context(void); // True once for each time that a lost one comes back.

void page_set_typing(bool on);
void page_place_typing(int x, int y, int height); // In points, from the canvas's corner.
char *page_clipboard(void);                       // From malloc.
void page_set_clipboard(const char *text);

void page_open_url(const char *url);
bool page_plugin_open(void); // False if the page has no plug-in.
void page_plugin_call(const char *name, const char *text);
char *
page_plugin_take(void); // The name, and next time the text, of an answer. From malloc, or NULL.

// The one WebSocket. `place` is a host, a port and a path. The states are the browser's own.
typedef enum {
    PAGE_SOCKET_CONNECTING,
    PAGE_SOCKET_OPEN,
    PAGE_SOCKET_CLOSING,
    PAGE_SOCKET_CLOSED
} PageSocket;
void page_socket_open(const char *place);
void page_socket_close(void);
PageSocket page_socket_state(void);
void page_socket_send(const uint8_t *bytes, size_t size);
int page_socket_receive(uint8_t *out, size_t most); // The packet's size, or -1 if none has come.

// These are C's. The page calls all but the first.
void page_fit_window(void);
void page_frame(void *context);
void page_close(void *context);
void page_compose(const char *text, int caret);
void page_type(const char *character); // UTF-8. "\b" is the backspace key.
