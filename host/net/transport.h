// What carries a link's or a hub's packets: ENet, or in a browser a WebSocket. An address is
// "host:port".
#pragma once

#include "net/link.h"

typedef struct Transport Transport;

extern const bool transport_is_direct; // It can listen, and reach a player who does.

// `code` is the link's. The room of relay number N is reached at the address's port plus N, or by
// the WebSocket path /N.
Transport *transport_connect(const char *address, const char *code, Link *link, Error *err);
Transport *transport_listen(const char *address, Hub *hub, int most_guests, Error *err);
// A listener's hub must be destroyed first.
void transport_close(Transport *transport);
// Hands over what has come, and sends what waits. It never blocks.
void transport_serve(Transport *transport, double now);

// Of one that listens.
int transport_port(const Transport *transport);
intptr_t transport_socket(const Transport *transport);

enum { ADDRESS_MOST_HOST = 256 };
bool address_split(const char *address, char host[ADDRESS_MOST_HOST], int *port, Error *err);
