// The Debug Adapter Protocol's messages on a socket: a Content-Length header, then JSON.
#pragma once

#include "platform/socket.h"

#include <jansson.h>

#define WIRE_MAX_MESSAGE ((size_t)4 << 20) // Bytes.

// A zeroed one has no client.
typedef struct {
    OsSocket *socket;
    Buffer received;
    json_int_t sent; // Messages.
    bool broken;     // The client has gone, or does not speak the protocol.
} Wire;

void wire_close(Wire *wire);
// The next JSON object, for the caller to free, or NULL if none has come. Other bodies are skipped.
json_t *wire_receive(Wire *wire);
// Each of these frees the JSON that it is given, which may be NULL.
void wire_send(Wire *wire, json_t *message);
void wire_send_event(Wire *wire, const char *name, json_t *body);

// A JSON string of any bytes: what is not UTF-8 becomes U+FFFD.
json_t *wire_bytes(Bytes bytes);
json_t *wire_text(const char *text);
