// A relay: a hub of many rooms, reached by ENet and by WebSocket on one port number.
#pragma once

#include "core/error.h"

enum { RELAY_MOST_ROOMS = 1000, RELAY_MOST_NUMBER = 31 };

typedef struct Relay Relay;

typedef struct {
    const char *address;
    int number; // Among the relays behind one address.
    int rooms, timeout;
} RelayDesc;

Relay *relay_create(const RelayDesc *desc, Error *err);
void relay_destroy(Relay *relay);
int relay_port(const Relay *relay);
// Waits a little for packets, and passes them on.
void relay_serve(Relay *relay);
