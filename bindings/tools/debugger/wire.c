#include "tools/debugger/wire.h"

#include "core/text.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_HEADER = 1024 };

void wire_close(Wire *wire) {
    os_socket_close(wire->socket);
    buffer_free(&wire->received);
    *wire = (Wire){0};
}

// Every line must be a field. That turns away HTTP, which any web page can send to this port.
static bool read_header(Bytes header, int64_t *length) {
    static const char wanted[] = "Content-Length";
    *length = -1;
    for (Bytes line, value; text_next_line(&header, &line);) {
        size_t size = 0;
        while (size < line.size && (isalpha(line.data[size]) || line.data[size] == '-')) size++;
        if (size == line.size || line.data[size] != ':') return false;
        if (size != strlen(wanted) || strncasecmp((const char *)line.data, wanted, size) != 0)
            continue;
        Bytes rest = {line.data + size + 1, line.size - size - 1};
        if (!text_next_word(&rest, &value) || !text_to_integer(value, length)) return false;
    }
    return *length >= 0 && *length <= (int64_t)WIRE_MAX_MESSAGE;
}

// Whether a whole message has come, and where its body lies.
static bool find_body(Wire *wire, Bytes *body) {
    Bytes all = buffer_bytes(&wire->received);
    if (all.size == 0) return false;
    const uint8_t *end = memmem(all.data, MIN(all.size, LONGEST_HEADER), "\r\n\r\n", 4);
    int64_t length = 0;
    if (end ? !read_header((Bytes){all.data, (size_t)(end - all.data)}, &length)
            : all.size >= LONGEST_HEADER)
        wire->broken = true;
    if (!end || wire->broken) return false;
    *body = (Bytes){end + 4, (size_t)length};
    return body->size <= (size_t)(all.data + all.size - body->data);
}

json_t *wire_receive(Wire *wire) {
    Buffer *received = &wire->received;
    while (wire->socket && !wire->broken) {
        Bytes body;
        if (!find_body(wire, &body)) {
            size_t before = received->size;
            if (!os_socket_receive(wire->socket, received) || received->failed) wire->broken = true;
            if (received->size == before) break;
            continue;
        }
        json_t *message = json_loadb((const char *)body.data, body.size, 0, NULL);
        size_t left = (size_t)(received->data + received->size - (body.data + body.size));
        memmove(received->data, body.data + body.size, left);
        buffer_truncate(received, left);
        if (json_is_object(message)) return message;
        json_decref(message);
    }
    return NULL;
}

void wire_send(Wire *wire, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++wire->sent));
    char *text = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    Buffer whole = {0};
    if (text) buffer_printf(&whole, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    if (wire->socket && !wire->broken)
        wire->broken = !text || whole.failed || !os_socket_send(wire->socket, buffer_bytes(&whole));
    buffer_free(&whole);
    free(text);
}

void wire_send_event(Wire *wire, const char *name, json_t *body) {
    wire_send(wire, json_pack("{ss ss so*}", "type", "event", "event", name, "body", body));
}

json_t *wire_bytes(Bytes bytes) {
    Buffer valid = {0};
    const char *at = bytes.size > 0 ? (const char *)bytes.data : "";
    for (const char *end = at + bytes.size; at < end;) utf8_append(&valid, utf8_next(&at, end));
    json_t *text = json_stringn(buffer_text(&valid), valid.size);
    buffer_free(&valid);
    return text;
}

json_t *wire_text(const char *text) { return wire_bytes(text_bytes(text)); }
