// The transport of a browser: a WebSocket to a relay. The page keeps the socket, so a Transport is
// only its Link.
#include "net/transport.h"

#include "platform/web/page.h"

const bool transport_is_direct = false;

static void send_packet(void *context, Bytes packet) {
    (void)context;
    page_socket_send(packet.data, packet.size);
}

Transport *transport_connect(const char *address, const char *code, Link *link, Error *err) {
    char host[ADDRESS_MOST_HOST], place[ADDRESS_MOST_HOST + 32];
    int port, relay = room_code_relay(code);
    if (!address_split(address, host, &port, err)) return NULL;
    snprintf(place, sizeof place, "%s:%d/%d", host, port, relay);
    page_socket_open(place);
    return (Transport *)link;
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
}

void transport_serve(Transport *transport, double now) {
    Link *link = (Link *)transport;
    uint8_t packet[STREAM_MOST_PACKET];
    for (int size; (size = page_socket_receive(packet, sizeof packet)) >= 0;)
        stream_receive(&link->stream, (Bytes){packet, (size_t)size}, now);
    PageSocket state = page_socket_state();
    if (state == PAGE_SOCKET_OPEN) link->stream.wire = (NetWire){send_packet};
    if (state >= PAGE_SOCKET_CLOSING)
        link_fail(link, link->welcome ? "the room has closed" : "there is no answer");
}
