// The transport of a browser: a WebSocket to a relay.
#include "net/transport.h"

#include "platform/web/page.h"

struct Transport {
    Link *link;
};

const bool transport_is_direct = false;

static void send_packet(void *context, Bytes packet) {
    (void)context;
    page_socket_send(packet.data, packet.size);
}

Transport *transport_connect(const char *address, const char *code, Link *link, Error *err) {
    char host[ADDRESS_MOST_HOST], place[ADDRESS_MOST_HOST + 32];
    int port, relay = room_code_relay(code);
    if (!address_split(address, host, &port, err)) return NULL;
    Transport *transport = malloc(sizeof *transport);
    if (!transport) return NULL_OUT_OF_MEMORY(err);
    transport->link = link;
    snprintf(place, sizeof place, "%s:%d/%d", host, port, relay);
    page_socket_open(place);
    return transport;
}

Transport *transport_listen(const char *address, Hub *hub, int most_guests, Error *err) {
    (void)address, (void)hub, (void)most_guests;
    return NULL_WITH_ERROR(err, "a browser can play only through a relay");
}

int transport_port(const Transport *transport) {
    (void)transport;
    return 0;
}

void transport_close(Transport *transport) {
    if (transport) page_socket_close();
    free(transport);
}

void transport_serve(Transport *transport, double now) {
    Link *link = transport->link;
    uint8_t packet[STREAM_MOST_PACKET];
    for (int size; (size = page_socket_receive(packet, sizeof packet)) >= 0;)
        stream_receive(&link->stream, (Bytes){packet, (size_t)size}, now);
    PageSocket state = page_socket_state();
    if (state == PAGE_SOCKET_OPEN) link->stream.wire = (NetWire){send_packet};
    if (state >= PAGE_SOCKET_CLOSING)
        link_fail(link, link->welcome ? "the room has closed" : "there is no answer");
}
