// TCP on the loopback interface, for tools on the same machine. Nothing here reaches a network.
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
