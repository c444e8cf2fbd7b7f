#include "platform/outlet.h"

#include "platform/clock.h"
#include "platform/desktop/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATIENCE_SECONDS 5 // With a reader that takes nothing.
#define POLL_SECONDS 0.001
#define LONGEST_NOTICE 96

struct OsOutlet {
    int fd;
    bool owns_fd, regular;
    uint64_t size, limit; // Of a regular file.
    atomic_uint_fast64_t dropped, progress;
    atomic_bool writing; // The thread holds lines that have left the queue.
    atomic_bool rescued, stuck;

    pthread_t thread;
    pthread_mutex_t lock; // Over the rest.
    pthread_cond_t filled;
    char *queue;         // A ring. NULL until the thread starts.
    uint64_t head, tail; // Bytes ever put, and ever taken.
    uint64_t untold;     // Lines dropped since the last notice.
    bool closing, abandoned;
};

static OsOutlet *outlet_of(int fd) {
    OsOutlet *outlet = calloc(1, sizeof *outlet);
    if (!outlet) return NULL;
    struct stat info = {0};
    outlet->fd = fd;
    outlet->regular = fstat(fd, &info) == 0 && S_ISREG(info.st_mode);
    outlet->size = (uint64_t)info.st_size;
    pthread_mutex_init(&outlet->lock, NULL);
    pthread_cond_init(&outlet->filled, NULL);
    return outlet;
}

static void free_outlet(OsOutlet *outlet) {
    if (outlet->owns_fd) close(outlet->fd);
    pthread_mutex_destroy(&outlet->lock);
    pthread_cond_destroy(&outlet->filled);
    free(outlet->queue);
    free(outlet);
}

OsOutlet *os_outlet_of_stderr(void) { return outlet_of(STDERR_FILENO); }

OsOutlet *os_outlet_open(const char *path, uint64_t limit, Error *err) {
    int fd = system_open_to_append(path);
    if (fd < 0) {
        error_set(err, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    OsOutlet *outlet = outlet_of(fd);
    if (!outlet) {
        close(fd);
        error_out_of_memory(err);
        return NULL;
    }
    outlet->owns_fd = true;
    outlet->limit = limit;
    return outlet;
}

// Writes in pieces that a pipe with any room takes whole. `patience` is in milliseconds, or -1.
static void write_lines(OsOutlet *outlet, const char *text, size_t size, int patience) {
    const char *end = text + size;
    while (text < end) {
        if (!outlet->regular && !system_wait_for_room(outlet->fd, patience)) {
            outlet->stuck = true;
            break;
        }
        size_t left = (size_t)(end - text);
        ssize_t wrote =
            write(outlet->fd, text, outlet->regular ? left : MIN(left, SYSTEM_PIPE_PIECE));
        if (wrote < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (wrote <= 0) break;
        text += wrote;
        outlet->progress++;
        outlet->stuck = false;
    }
    for (; text < end; text++) outlet->dropped += *text == '\n';
}

// The queue

static size_t oldest_line_size(const OsOutlet *outlet) {
    uint64_t at = outlet->tail;
    while (at < outlet->head && outlet->queue[at++ % OS_OUTLET_QUEUE] != '\n') continue;
    return (size_t)(at - outlet->tail);
}

typedef struct {
    char text[LONGEST_NOTICE + OS_OUTLET_LONGEST_LINE];
    size_t size;
} LineBatch;

// Takes whole lines, so that a drop never tears one.
static void take_batch(OsOutlet *outlet, LineBatch *batch) {
    size_t size = 0;
    if (outlet->untold > 0)
        size = (size_t)snprintf(batch->text, LONGEST_NOTICE,
                                "(%llu lines were dropped: the reader of the log is too slow)\n",
                                (unsigned long long)outlet->untold);
    outlet->untold = 0;
    size_t count = (size_t)MIN(outlet->head - outlet->tail, OS_OUTLET_LONGEST_LINE);
    for (size_t i = 0; i < count; i++)
        batch->text[size + i] = outlet->queue[(outlet->tail + i) % OS_OUTLET_QUEUE];
    while (count > 1 && batch->text[size + count - 1] != '\n') count--;
    outlet->tail += count;
    batch->size = size + count;
}

static void *pour(void *context) {
    OsOutlet *outlet = context;
    LineBatch batch;
    pthread_mutex_lock(&outlet->lock);
    while (!outlet->closing) {
        if (outlet->tail == outlet->head) {
            pthread_cond_wait(&outlet->filled, &outlet->lock);
            continue;
        }
        outlet->writing = true;
        take_batch(outlet, &batch);
        pthread_mutex_unlock(&outlet->lock);
        write_lines(outlet, batch.text, batch.size, -1);
        outlet->writing = false;
        pthread_mutex_lock(&outlet->lock);
    }
    bool abandoned = outlet->abandoned;
    pthread_mutex_unlock(&outlet->lock);
    if (abandoned) free_outlet(outlet);
    return NULL;
}

// The thread takes no signal, so a reader that has gone fails the write and spares the process.
static bool start_thread(OsOutlet *outlet) {
    outlet->queue = malloc(OS_OUTLET_QUEUE);
    if (outlet->queue && !system_start_deaf_thread(&outlet->thread, pour, outlet)) {
        free(outlet->queue);
        outlet->queue = NULL;
    }
    return outlet->queue != NULL;
}

static void enqueue(OsOutlet *outlet, Bytes line) {
    while (outlet->head - outlet->tail + line.size > OS_OUTLET_QUEUE) {
        outlet->tail += oldest_line_size(outlet);
        outlet->untold++;
        outlet->dropped++;
    }
    size_t at = outlet->head % OS_OUTLET_QUEUE, first = MIN(line.size, OS_OUTLET_QUEUE - at);
    memcpy(outlet->queue + at, line.data, first);
    memcpy(outlet->queue, line.data + first, line.size - first);
    atomic_signal_fence(memory_order_release); // A rescue sees no half of a line.
    outlet->head += line.size;
    pthread_cond_signal(&outlet->filled);
}

static void append_to_file(OsOutlet *outlet, Bytes line) {
    static const char notice[] = "(earlier lines were dropped: the file reached its limit)\n";
    if (outlet->limit > 0 && outlet->size + line.size > outlet->limit &&
        ftruncate(outlet->fd, 0) == 0) {
        write_lines(outlet, notice, strlen(notice), -1);
        outlet->size = strlen(notice);
    }
    outlet->size += line.size;
    write_lines(outlet, (const char *)line.data, line.size, -1);
}

void os_outlet_put(OsOutlet *outlet, Bytes line) {
    if (outlet->regular) {
        append_to_file(outlet, line);
    } else if (outlet->rescued) {
        if (!outlet->stuck)
            write_lines(outlet, (const char *)line.data, line.size, PATIENCE_SECONDS * 1000);
    } else {
        pthread_mutex_lock(&outlet->lock);
        if (outlet->queue || start_thread(outlet))
            enqueue(outlet, line);
        else
            outlet->dropped++;
        pthread_mutex_unlock(&outlet->lock);
    }
}

uint64_t os_outlet_dropped(const OsOutlet *outlet) { return outlet->dropped; }

// Waiting

static bool is_writing(OsOutlet *outlet) { return outlet->writing; }

static bool has_lines(OsOutlet *outlet) {
    pthread_mutex_lock(&outlet->lock);
    bool has = outlet->tail != outlet->head || outlet->writing;
    pthread_mutex_unlock(&outlet->lock);
    return has;
}

// A reader that has been found stuck is not waited for again until it takes something.
static bool wait_while(OsOutlet *outlet, bool (*busy)(OsOutlet *outlet)) {
    uint64_t progress = outlet->progress;
    for (double since = os_seconds(); busy(outlet); os_sleep(POLL_SECONDS)) {
        if (progress != outlet->progress) since = os_seconds();
        progress = outlet->progress;
        if (os_seconds() - since > PATIENCE_SECONDS) outlet->stuck = true;
        if (outlet->stuck) return false;
    }
    return true;
}

bool os_outlet_drain(OsOutlet *outlet) { return wait_while(outlet, has_lines); }

void os_outlet_close(OsOutlet *outlet) {
    if (!outlet) return;
    if (!outlet->queue) {
        free_outlet(outlet);
        return;
    }
    bool drained = os_outlet_drain(outlet);
    pthread_t thread = outlet->thread;
    pthread_mutex_lock(&outlet->lock);
    outlet->closing = true;
    outlet->abandoned = !drained; // Then the thread frees it, if it ever wakes.
    pthread_cond_signal(&outlet->filled);
    pthread_mutex_unlock(&outlet->lock);
    if (drained) {
        pthread_join(thread, NULL);
        free_outlet(outlet);
    } else {
        pthread_detach(thread);
    }
}

void os_outlet_rescue(OsOutlet *outlet) {
    outlet->rescued = true;
    if (!outlet->queue) return;
    // The lock is kept, which stops the thread. If it never comes, this thread has it already.
    for (int tries = 0; tries < 500 && pthread_mutex_trylock(&outlet->lock) != 0; tries++)
        os_sleep(POLL_SECONDS);
    wait_while(outlet, is_writing);
    for (LineBatch batch; outlet->tail != outlet->head && !outlet->stuck;) {
        take_batch(outlet, &batch);
        write_lines(outlet, batch.text, batch.size, PATIENCE_SECONDS * 1000);
    }
}
