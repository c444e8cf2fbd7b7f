#include "debugger_client.h"

#include "core/text.h"
#include "tools/debugger/session.h"

#include <errno.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TICKS = 2 };

static void attend(Trial *trial) {
    trial->debugger->next_look = 0;
    trial->run.desc.guest.attend(trial->debugger, &trial->run);
}

static int attach(Trial *trial) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    address.sin_port = htons((uint16_t)os_socket_port(trial->debugger->listener));
    int client = socket(AF_INET, SOCK_STREAM, 0);
    // libFuzzer's timer interrupts calls that wait.
    long result = TEMP_FAILURE_RETRY(connect(client, (struct sockaddr *)&address, sizeof address));
    if (result != 0 && errno != EISCONN) fuzz_broken(__FILE__, __LINE__, strerror(errno));
    while (!trial->debugger->client.wire.socket) attend(trial);
    return client;
}

static void send_all(int client, Bytes input) {
    Buffer out = {0};
    for (Bytes line; text_next_line(&input, &line);) {
        bool is_body = line.size > 0 && line.data[0] == '{';
        if (is_body) buffer_printf(&out, "Content-Length: %zu\r\n\r\n", line.size);
        buffer_append(&out, line.data, line.size);
        if (!is_body) buffer_append_text(&out, "\r\n");
    }
    REQUIRE(write(client, buffer_text(&out), out.size) == (ssize_t)out.size);
    shutdown(client, SHUT_WR);
    buffer_free(&out);
}

static bool any_succeeded(int client) {
    Buffer answers = {0};
    char chunk[4096];
    for (ssize_t size; (size = read(client, chunk, sizeof chunk)) > 0;)
        buffer_append(&answers, chunk, (size_t)size);
    bool found = strstr(buffer_text(&answers), "\"success\":true") != NULL;
    buffer_free(&answers);
    return found;
}

bool talk_to_debugger(Trial *trial, Bytes input, Error *err) {
    Debugger *debugger = trial->debugger;
    trial->run.over = false;
    if (!simulation_start(trial->sim, &(Origin){.headless = true, .reload = true}, NULL))
        fuzz_broken(__FILE__, __LINE__, buffer_text(&trial->sim->failure.message));
    int client = attach(trial);
    send_all(client, input);
    control_resume(debugger, PACE_STEP_IN);
    control_arm(debugger);
    for (int tick = 0; tick < TICKS && !trial->sim->halted; tick++)
        simulation_tick(trial->sim, NULL);
    while (debugger->client.wire.socket) attend(trial);
    bool succeeded = any_succeeded(client);
    close(client);
    return succeeded || error_set(err, "no request succeeded");
}
