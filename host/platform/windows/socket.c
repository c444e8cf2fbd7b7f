#include "platform/socket.h"

#include "platform/windows/system.h"

#include <stdio.h>
#include <winsock2.h>

enum { BACKLOG = 4, PATIENCE_MILLISECONDS = 10000 };

struct OsSocket {
    SOCKET handle;
    int port;
};

static OsSocket *wrap(SOCKET handle, int port) {
    OsSocket *made = ioctlsocket(handle, FIONBIO, &(u_long){1}) == 0 ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (OsSocket){handle, port};
    else
        closesocket(handle);
    return made;
}

static void turn_on(SOCKET handle, int level, int option) {
    setsockopt(handle, level, option, (const char *)&(BOOL){TRUE}, sizeof(BOOL));
}

OsSocket *os_socket_listen(int port, Error *err) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *name = (struct sockaddr *)&address;
    int size = sizeof address;
    char subject[64];
    snprintf(subject, sizeof subject, "cannot listen on 127.0.0.1:%d", port);
    SOCKET handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle == INVALID_SOCKET || bind(handle, name, size) != 0 || listen(handle, BACKLOG) != 0 ||
        getsockname(handle, name, &size) != 0) {
        windows_failed(subject, err);
        closesocket(handle);
        return NULL;
    }
    OsSocket *listener = wrap(handle, ntohs(address.sin_port));
    if (!listener) error_out_of_memory(err);
    return listener;
}

int os_socket_port(const OsSocket *listener) { return listener->port; }

OsSocket *os_socket_accept(OsSocket *listener) {
    SOCKET handle = accept(listener->handle, NULL, NULL);
    if (handle == INVALID_SOCKET) return NULL;
    turn_on(handle, IPPROTO_TCP, TCP_NODELAY);
    return wrap(handle, listener->port);
}

void os_socket_close(OsSocket *socket) {
    if (!socket) return;
    closesocket(socket->handle);
    free(socket);
}

void os_socket_wait(const OsSocket *socket, double seconds) {
    WSAPoll(&(WSAPOLLFD){socket->handle, POLLRDNORM}, 1, (int)(seconds * 1000));
}

static bool may_try_again(void) { return WSAGetLastError() == WSAEWOULDBLOCK; }

bool os_socket_receive(OsSocket *socket, Buffer *out) {
    char piece[1 << 15];
    int size = recv(socket->handle, piece, sizeof piece, 0);
    if (size > 0) buffer_append(out, piece, (size_t)size);
    return size > 0 || (size < 0 && may_try_again());
}

bool os_socket_send(OsSocket *socket, Bytes bytes) {
    for (size_t at = 0; at < bytes.size;) {
        int sent = send(socket->handle, (const char *)bytes.data + at,
                        (int)MIN(bytes.size - at, 1 << 16), 0);
        if (sent > 0)
            at += (size_t)sent;
        else if (!may_try_again() ||
                 WSAPoll(&(WSAPOLLFD){socket->handle, POLLWRNORM}, 1, PATIENCE_MILLISECONDS) <= 0)
            return false;
    }
    return true;
}

void os_sockets_wait(OsAwaited *sockets, size_t count, double seconds) {
    WSAPOLLFD *list = calloc(count, sizeof *list);
    for (size_t i = 0; list && i < count; i++)
        list[i] = (WSAPOLLFD){(SOCKET)sockets[i].socket, POLLRDNORM};
    bool any = list && WSAPoll(list, (ULONG)count, (int)(seconds * 1000)) > 0;
    for (size_t i = 0; i < count; i++) sockets[i].ready = any && list[i].revents;
    free(list);
}

void os_allow_many_sockets(void) {} // Windows sets no limit.
