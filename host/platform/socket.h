// TCP on the loopback interface, for tools on the same machine, and waiting for the relay's
// sockets.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

typedef struct OsSocket OsSocket;

// Listens on 127.0.0.1. Port 0 takes any free one. NULL on failure.
OsSocket *os_socket_listen(int port, Error *err);
int os_socket_port(const OsSocket *listener);
OsSocket *os_socket_accept(OsSocket *listener); // NULL if nobody is waiting.
void os_socket_close(OsSocket *socket);

// Sleeps until there is something to accept or to receive, or the time is up.
void os_socket_wait(const OsSocket *socket, double seconds);
// Appends some of what has come, without waiting. False once the other end has gone.
bool os_socket_receive(OsSocket *socket, Buffer *out);
// False if the other end has gone, or takes nothing for some seconds.
bool os_socket_send(OsSocket *socket, Bytes bytes);

typedef struct {
    intptr_t socket; // The system's own handle.
    bool ready;      // It has something to accept or to receive, or has been closed.
} OsAwaited;

// Sleeps until one of them is ready, or the time is up.
void os_sockets_wait(OsAwaited *sockets, size_t count, double seconds);
// Lifts the process's limit on open sockets as far as it may.
void os_allow_many_sockets(void);
