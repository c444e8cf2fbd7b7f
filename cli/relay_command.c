#include "cli/command.h"
#include "core/plain.h"
#include "net/hub.h"
#include "platform/signals.h"
#include "relay/relay.h"

#include <string.h>

static int relay(const Arguments *arguments) {
    if (arguments->word_count != 1)
        return command_misused(arguments, "name the address to listen on, such as 127.0.0.1:7777");
    const char *address = arguments->words[0];
    Error err;
    int64_t number = 0, rooms = RELAY_MOST_ROOMS, timeout = NET_TIMEOUT;
    if (!arguments_integer(arguments, "--number", 0, RELAY_MOST_NUMBER, &number, &err) ||
        !arguments_integer(arguments, "--rooms", 1, RELAY_MOST_ROOMS, &rooms, &err) ||
        !arguments_integer(arguments, "--timeout", 1, UINT8_MAX, &timeout, &err))
        return command_misused(arguments, "%s", err.message);
    Relay *made = relay_create(&(RelayDesc){address, (int)number, (int)rooms, (int)timeout}, &err);
    if (!made) return command_failed("%s", err.message);
    os_catch_interrupts();
    plain_printf(stdout, "Relaying on %.*s:%d\n", (int)strcspn(address, ":"), address,
                 relay_port(made));
    fflush(stdout);
    while (!os_interrupted()) relay_serve(made);
    relay_destroy(made);
    return EXIT_OK;
}

const Command relay_command = {
    .name = "relay",
    .usage = "relay <address> [options]",
    .summary = "Join online players by room code, on one UDP and TCP port.",
    .flags =
        (const Flag[]){
            {"--number", "N", "Its number, from 1, among several relays behind one address"},
            {"--rooms", "N", "The most rooms at once (default: 1000)"},
            {"--timeout", "SECONDS", "Drop a player who is silent for so long (default: 10)"},
            {0}},
    .run = relay,
};
