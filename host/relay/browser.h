// A guest who has come by WebSocket. Each binary message is one packet.
#pragma once

#include "net/hub.h"

typedef struct Browser Browser;

// It takes the accepted socket, and closes it if it fails.
Browser *browser_create(intptr_t socket, Hub *hub, double now);
void browser_destroy(Browser *browser);
intptr_t browser_socket(const Browser *browser);
void browser_read(Browser *browser, double now); // When its socket is ready.
bool browser_write(Browser *browser);            // False once it is to be destroyed.
