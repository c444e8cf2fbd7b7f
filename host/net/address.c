#include "net/transport.h"

#include "core/text.h"

bool address_split(const char *address, char host[ADDRESS_MOST_HOST], int *port, Error *err) {
    size_t length =
        strspn(address, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-");
    int64_t number;
    if (length == 0 || length >= ADDRESS_MOST_HOST || address[length] != ':' ||
        !text_to_integer(text_bytes(address + length + 1), &number) || number < 0 ||
        number > UINT16_MAX)
        return error_set(err,
                         "'%.100s' is no address: one is a name or an IPv4 number and a port, "
                         "such as 192.168.1.5:7777",
                         address);
    memcpy(host, address, length);
    host[length] = 0;
    *port = (int)number;
    return true;
}
