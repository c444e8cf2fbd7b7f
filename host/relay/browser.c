#include "relay/browser.h"

#include "core/text.h"

#include <enet/enet.h>
#include <sha1.h>
#include <sodium.h>
#include <strings.h>
#include <wslay/wslay.h>

enum { PIECE = 8192, MOST_REQUEST = 8192, MOST_QUEUED = 1 << 16 };

struct Browser {
    ENetSocket socket;
    Guest *guest; // NULL once the hub has dismissed it.
    Buffer request, unsent;
    wslay_event_context_ptr frames; // NULL until the handshake is done.
    Reader piece;                   // What wslay has yet to read.
    double now;
    bool broken;
};

static int send_bytes(const Browser *browser, const void *data, size_t size) {
    return enet_socket_send(browser->socket, NULL,
                            &(ENetBuffer){.data = (void *)data, .dataLength = size}, 1);
}

static ssize_t give_bytes(wslay_event_context_ptr frames, uint8_t *out, size_t size, int flags,
                          void *context) {
    (void)flags;
    Browser *browser = context;
    Bytes bytes = reader_take(&browser->piece, MIN(size, reader_left(&browser->piece)));
    if (bytes.size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(out, bytes.data, bytes.size);
    return (ssize_t)bytes.size;
}

// A frame's header and payload come apart, and leave together in browser_write.
static ssize_t take_bytes(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                          int flags, void *context) {
    (void)frames, (void)flags;
    buffer_append(&((Browser *)context)->unsent, data, size);
    return (ssize_t)size;
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    const Browser *browser = context;
    if (message->opcode == WSLAY_BINARY_FRAME && browser->guest)
        guest_receive(browser->guest, (Bytes){message->msg, message->msg_length}, browser->now);
}

static void send_packet(void *context, Bytes packet) {
    const Browser *browser = context;
    if (browser->frames && browser->unsent.size < MOST_QUEUED)
        wslay_event_queue_msg(browser->frames, &(struct wslay_event_msg){WSLAY_BINARY_FRAME,
                                                                         packet.data, packet.size});
}

static void dismiss(void *context) { ((Browser *)context)->guest = NULL; }

Browser *browser_create(intptr_t socket, Hub *hub, double now) {
    Browser *browser = calloc(1, sizeof *browser);
    if (browser) browser->guest = hub_admit(hub, (NetWire){send_packet, dismiss, browser}, now);
    if (!browser || !browser->guest) {
        enet_socket_destroy((ENetSocket)socket);
        free(browser);
        return NULL;
    }
    browser->socket = (ENetSocket)socket;
    enet_socket_set_option(browser->socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(browser->socket, ENET_SOCKOPT_NODELAY, 1);
    return browser;
}

void browser_destroy(Browser *browser) {
    if (browser->guest) guest_lost(browser->guest);
    wslay_event_context_free(browser->frames);
    enet_socket_destroy(browser->socket);
    buffer_free(&browser->request);
    buffer_free(&browser->unsent);
    free(browser);
}

intptr_t browser_socket(const Browser *browser) { return (intptr_t)browser->socket; }

static bool find_key(Bytes request, Bytes *key) {
    static const char name[] = "sec-websocket-key:";
    size_t length = sizeof name - 1;
    for (Bytes line; text_next_line(&request, &line);)
        if (line.size > length && strncasecmp((const char *)line.data, name, length) == 0)
            return text_next_word(&(Bytes){line.data + length, line.size - length}, key);
    return false;
}

// RFC 6455, section 4.2.
static void shake_hands(Browser *browser) {
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    static const struct wslay_event_callbacks callbacks = {give_bytes, take_bytes,
                                                           .on_msg_recv_callback = take_message};
    Bytes key;
    if (!find_key(buffer_bytes(&browser->request), &key) ||
        wslay_event_context_server_init(&browser->frames, &callbacks, browser) != 0) {
        buffer_append_text(&browser->unsent,
                           "HTTP/1.1 426 Upgrade Required\r\nUpgrade: websocket\r\n"
                           "Content-Length: 0\r\nConnection: close\r\n\r\n");
        browser->frames = NULL;
        browser->broken = true;
        return;
    }
    wslay_event_config_set_max_recv_msg_length(browser->frames, STREAM_MOST_PACKET);
    SHA1_CTX sha;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    char accept[sodium_base64_ENCODED_LEN(sizeof digest, sodium_base64_VARIANT_ORIGINAL)];
    SHA1Init(&sha);
    SHA1Update(&sha, key.data, key.size);
    SHA1Update(&sha, (const uint8_t *)guid, sizeof guid - 1);
    SHA1Final(digest, &sha);
    sodium_bin2base64(accept, sizeof accept, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    buffer_printf(&browser->unsent,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  accept);
    buffer_free(&browser->request);
}

void browser_read(Browser *browser, double now) {
    uint8_t piece[PIECE];
    int size = enet_socket_receive(browser->socket, NULL,
                                   &(ENetBuffer){.data = piece, .dataLength = sizeof piece}, 1);
    browser->now = now;
    if (size <= 0) {
        browser->broken = true;
    } else if (browser->frames) {
        browser->piece = reader_of((Bytes){piece, (size_t)size});
        browser->broken =
            wslay_event_recv(browser->frames) != 0 || !wslay_event_want_read(browser->frames);
    } else {
        buffer_append(&browser->request, piece, (size_t)size);
        browser->broken = browser->request.size > MOST_REQUEST;
        if (strstr(buffer_text(&browser->request), "\r\n\r\n")) shake_hands(browser);
    }
}

bool browser_write(Browser *browser) {
    Buffer *unsent = &browser->unsent;
    if (browser->frames && wslay_event_want_write(browser->frames))
        browser->broken |= wslay_event_send(browser->frames) != 0;
    int sent = unsent->size ? send_bytes(browser, unsent->data, unsent->size) : 0;
    if (sent > 0) buffer_drop_front(unsent, (size_t)sent);
    return browser->guest && !browser->broken && sent >= 0 && !unsent->failed &&
           unsent->size < 2 * (size_t)MOST_QUEUED;
}
