// The transport of native games. ENet makes and ends connections, and carries each packet once.
#include "net/transport.h"

#include <enet/enet.h>

enum { MOST_EVENTS = 4096, SILENCE_MILLISECONDS = 300000, SOCKET_BYTES = 4 << 20 };

struct Transport {
    ENetHost *host;
    Link *link; // Or else:
    Hub *hub;
};

const bool transport_is_direct = true;

static void send_packet(void *peer, Bytes bytes) {
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, 0, packet) != 0) enet_packet_destroy(packet);
}

static void close_peer(void *context) {
    ENetPeer *peer = context;
    peer->data = NULL;
    enet_peer_disconnect_now(peer, 0);
}

static bool resolve(const char *address, int shift, ENetAddress *out, Error *err) {
    char name[ADDRESS_MOST_HOST];
    int port;
    if (!address_split(address, name, &port, err)) return false;
    out->port = (enet_uint16)(port + shift);
    return (enet_initialize() == 0 && enet_address_set_host(out, name) == 0) ||
           error_set(err, "no machine is called %s", name);
}

static Transport *create(const ENetAddress *local, int peers, Transport fields) {
    Transport *transport = malloc(sizeof *transport);
    fields.host = transport ? enet_host_create(local, (size_t)peers, 1, 0, 0) : NULL;
    if (!fields.host) {
        free(transport);
        return NULL;
    }
    fields.host->maximumPacketSize = STREAM_MOST_PACKET;
    fields.host->maximumWaitingData = STREAM_MOST_WAITING;
    *transport = fields;
    return transport;
}

Transport *transport_connect(const char *address, const char *code, Link *link, Error *err) {
    ENetAddress remote;
    if (!resolve(address, room_code_relay(code), &remote, err)) return NULL;
    // A game that talks only to its own machine is not to be reached from any other.
    bool is_loopback = *(const uint8_t *)&remote.host == 127;
    ENetAddress local = {is_loopback ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY};
    Transport *transport = create(&local, 1, (Transport){.link = link});
    if (transport && enet_host_connect(transport->host, &remote, 1, 0)) return transport;
    transport_close(transport);
    return NULL_WITH_ERROR(err, "cannot open a socket");
}

Transport *transport_listen(const char *address, Hub *hub, int most_guests, Error *err) {
    ENetAddress local;
    if (!resolve(address, 0, &local, err)) return NULL;
    Transport *transport =
        create(&local, MIN(most_guests, ENET_PROTOCOL_MAXIMUM_PEER_ID), (Transport){.hub = hub});
    if (!transport)
        return NULL_WITH_ERROR(err,
                               "cannot listen on %s: the port is taken, or the address is not "
                               "this machine's",
                               address);
    enet_socket_set_option(transport->host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BYTES);
    return transport;
}

void transport_close(Transport *transport) {
    if (!transport) return;
    if (transport->link) {
        enet_host_flush(transport->host);
        close_peer(transport->host->peers);
    }
    enet_host_destroy(transport->host);
    free(transport);
}

static void welcome(const Transport *transport, ENetPeer *peer, double now) {
    // The stream notices a silence, and it is too thin to need throttling.
    enet_peer_timeout(peer, 0, SILENCE_MILLISECONDS, SILENCE_MILLISECONDS);
    peer->packetThrottleDeceleration = 0;
    NetWire wire = {send_packet, close_peer, peer};
    if (transport->link)
        transport->link->stream.wire = wire;
    else if (!(peer->data = hub_admit(transport->hub, wire, now)))
        close_peer(peer);
}

static void handle(const Transport *transport, const ENetEvent *event, double now) {
    Link *link = transport->link;
    Guest *guest = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        welcome(transport, event->peer, now);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        Bytes packet = {event->packet->data, event->packet->dataLength};
        if (link) stream_receive(&link->stream, packet, now);
        if (guest) guest_receive(guest, packet, now);
        enet_packet_destroy(event->packet);
    } else {
        if (link) link_fail(link, link->welcome ? "the room has closed" : "there is no answer");
        if (guest) guest_lost(guest);
        event->peer->data = NULL;
    }
}

void transport_serve(Transport *transport, double now) {
    ENetEvent event;
    for (int i = 0; i < MOST_EVENTS && enet_host_service(transport->host, &event, 0) > 0; i++)
        handle(transport, &event, now);
}

int transport_port(const Transport *transport) { return transport->host->address.port; }
intptr_t transport_socket(const Transport *transport) { return (intptr_t)transport->host->socket; }
