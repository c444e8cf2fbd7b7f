#include "platform/socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC, BACKLOG = 4, PATIENCE_MILLISECONDS = 10000 };

struct OsSocket {
    int fd, port;
};

static OsSocket *wrap(int fd, int port) {
    OsSocket *made = malloc(sizeof *made);
    if (made)
        *made = (OsSocket){fd, port};
    else
        close(fd);
    return made;
}

static void turn_on(int fd, int level, int option) {
    setsockopt(fd, level, option, &(int){1}, sizeof(int));
}

OsSocket *os_socket_listen(int port, Error *err) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *name = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | FLAGS, 0);
    if (fd >= 0) turn_on(fd, SOL_SOCKET, SO_REUSEADDR);
    if (fd < 0 || bind(fd, name, size) != 0 || listen(fd, BACKLOG) != 0 ||
        getsockname(fd, name, &size) != 0) {
        error_set(err, "cannot listen on 127.0.0.1:%d: %s", port, strerror(errno));
        if (fd >= 0) close(fd);
        return NULL;
    }
    OsSocket *listener = wrap(fd, ntohs(address.sin_port));
    if (!listener) error_out_of_memory(err);
    return listener;
}

int os_socket_port(const OsSocket *listener) { return listener->port; }

OsSocket *os_socket_accept(OsSocket *listener) {
    int fd = accept4(listener->fd, NULL, NULL, FLAGS);
    if (fd < 0) return NULL;
    turn_on(fd, IPPROTO_TCP, TCP_NODELAY);
    return wrap(fd, listener->port);
}

void os_socket_close(OsSocket *socket) {
    if (!socket) return;
    close(socket->fd);
    free(socket);
}

void os_socket_wait(const OsSocket *socket, double seconds) {
    poll(&(struct pollfd){socket->fd, POLLIN}, 1, (int)(seconds * 1000));
}

static bool may_try_again(void) { return errno == EAGAIN || errno == EINTR; }

bool os_socket_receive(OsSocket *socket, Buffer *out) {
    char piece[1 << 15];
    ssize_t size = recv(socket->fd, piece, sizeof piece, 0);
    if (size > 0) buffer_append(out, piece, (size_t)size);
    return size > 0 || (size < 0 && may_try_again());
}

bool os_socket_send(OsSocket *socket, Bytes bytes) {
    for (size_t at = 0; at < bytes.size;) {
        ssize_t sent = send(socket->fd, bytes.data + at, bytes.size - at, MSG_NOSIGNAL);
        if (sent > 0)
            at += (size_t)sent;
        else if (!may_try_again() ||
                 poll(&(struct pollfd){socket->fd, POLLOUT}, 1, PATIENCE_MILLISECONDS) == 0)
            return false;
    }
    return true;
}

void os_sockets_wait(OsAwaited *sockets, size_t count, double seconds) {
    struct pollfd *list = calloc(count, sizeof *list);
    for (size_t i = 0; list && i < count; i++)
        list[i] = (struct pollfd){(int)sockets[i].socket, POLLIN};
    bool any = list && poll(list, (nfds_t)count, (int)(seconds * 1000)) > 0;
    for (size_t i = 0; i < count; i++) sockets[i].ready = any && list[i].revents;
    free(list);
}

void os_allow_many_sockets(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}
