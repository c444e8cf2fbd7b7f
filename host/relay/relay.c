#include "relay/relay.h"

#include "net/transport.h"
#include "platform/clock.h"
#include "platform/socket.h"
#include "relay/browser.h"

#include <enet/enet.h>
#include <sodium.h>

enum {
    GUESTS_A_ROOM = 4,
    BACKLOG = 512,
    ACCEPTS_A_TURN = 64,
    TRIES_FOR_A_PORT = 20,
    OWN_SOCKETS = 2
};
// Seconds. A turn looks at every guest, so a busy relay gathers packets for a moment.
#define SHORTEST_TURN 0.001
#define BUSY_WAIT 0.005
#define IDLE_WAIT 0.5

struct Relay {
    RelayDesc desc;
    Hub *hub;
    Transport *transport;
    ENetSocket listener;
    ARRAY(Browser *) browsers;
    ARRAY(OsAwaited) awaited; // The two sockets above, then the browsers'.
    double turned_at;
};

static bool listen_on_both(Relay *relay, Error *err) {
    char name[ADDRESS_MOST_HOST];
    int port;
    ENetAddress local;
    transport_close(relay->transport);
    relay->transport =
        transport_listen(relay->desc.address, relay->hub, relay->desc.rooms * GUESTS_A_ROOM, err);
    if (!relay->transport || !address_split(relay->desc.address, name, &port, err)) return false;
    local.port = (enet_uint16)relay_port(relay);
    ENetSocket listener = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    enet_socket_set_option(listener, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(listener, ENET_SOCKOPT_NONBLOCK, 1);
    if (enet_address_set_host(&local, name) == 0 && enet_socket_bind(listener, &local) == 0 &&
        enet_socket_listen(listener, BACKLOG) == 0) {
        relay->listener = listener;
        return true;
    }
    enet_socket_destroy(listener);
    return error_set(err, "cannot listen on %s:%d: the TCP port is taken", name, local.port);
}

Relay *relay_create(const RelayDesc *desc, Error *err) {
    if (sodium_init() < 0) return NULL_WITH_ERROR(err, "there is no source of random numbers");
    Relay *relay = calloc(1, sizeof *relay);
    if (!relay) return NULL_OUT_OF_MEMORY(err);
    *relay = (Relay){*desc, .listener = ENET_SOCKET_NULL};
    relay->hub =
        hub_create(&(HubDesc){randombytes_uniform, desc->rooms, desc->number, desc->timeout, true});
    os_allow_many_sockets();
    // A port that the system has chosen for UDP may be taken for TCP.
    bool ok = relay->hub || error_out_of_memory(err);
    for (int tries = 1; ok && !listen_on_both(relay, err); tries++)
        ok = relay->transport && tries < TRIES_FOR_A_PORT;
    if (ok) return relay;
    relay_destroy(relay);
    return NULL;
}

void relay_destroy(Relay *relay) {
    hub_destroy(relay->hub);
    ARRAY_EACH (Browser *, browser, &relay->browsers) browser_destroy(*browser);
    transport_close(relay->transport);
    enet_socket_destroy(relay->listener);
    ARRAY_FREE(&relay->browsers);
    ARRAY_FREE(&relay->awaited);
    free(relay);
}

int relay_port(const Relay *relay) { return transport_port(relay->transport); }

static void accept_browsers(Relay *relay, double now) {
    for (int i = 0; i < ACCEPTS_A_TURN; i++) {
        ENetSocket socket = enet_socket_accept(relay->listener, NULL);
        if (socket == ENET_SOCKET_NULL) return;
        Browser *browser = browser_create((intptr_t)socket, relay->hub, now);
        if (browser && !ARRAY_PUSH(&relay->browsers, browser)) browser_destroy(browser);
    }
}

static bool await_sockets(Relay *relay) {
    size_t count = relay->browsers.count + OWN_SOCKETS;
    os_sleep(MAX(0, relay->turned_at + SHORTEST_TURN - os_seconds()));
    if (!ARRAY_RESERVE(&relay->awaited, count)) return false;
    OsAwaited *awaited = relay->awaited.items;
    awaited[0].socket = transport_socket(relay->transport);
    awaited[1].socket = (intptr_t)relay->listener;
    for (size_t i = OWN_SOCKETS; i < count; i++)
        awaited[i].socket = browser_socket(relay->browsers.items[i - OWN_SOCKETS]);
    os_sockets_wait(awaited, count, hub_is_empty(relay->hub) ? IDLE_WAIT : BUSY_WAIT);
    return true;
}

void relay_serve(Relay *relay) {
    if (!await_sockets(relay)) return;
    double now = relay->turned_at = os_seconds();
    transport_serve(relay->transport, now);
    for (size_t i = 0; i < relay->browsers.count; i++)
        if (relay->awaited.items[OWN_SOCKETS + i].ready)
            browser_read(relay->browsers.items[i], now);
    if (relay->awaited.items[1].ready) accept_browsers(relay, now);
    hub_serve(relay->hub, now);
    transport_serve(relay->transport, now);
    size_t kept = 0;
    ARRAY_EACH (Browser *, browser, &relay->browsers) {
        if (browser_write(*browser))
            relay->browsers.items[kept++] = *browser;
        else
            browser_destroy(*browser);
    }
    relay->browsers.count = kept;
}
