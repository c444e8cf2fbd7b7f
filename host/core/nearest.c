#include "core/nearest.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = sizeof(Nearest){0}.best - 1 };

static bool same(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Edits from `a` to `b`, ignoring case: insertions, removals, changes and swaps of neighbours.
// It gives INT_MAX as soon as it is sure that there are more than `most`.
static int edit_distance(const char *a, int a_length, const char *b, int b_length, int most) {
    for (; a_length > 0 && b_length > 0 && *a == *b; a++, b++) a_length--, b_length--;
    int rows[3][LONGEST + 1];
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        int least = row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int best = MIN(above[j], row[j - 1]) + 1;
            best = MIN(best, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = MIN(best, two_above[j - 2] + 1);
            row[j] = best;
            least = MIN(least, best);
        }
        if (least > most) return INT_MAX;
    }
    return rows[a_length % 3][b_length];
}

Nearest nearest_to(const char *wanted) { return (Nearest){.wanted = wanted, .distance = INT_MAX}; }

void nearest_offer(Nearest *nearest, const char *name) {
    int wanted = (int)strnlen(nearest->wanted, LONGEST + 1);
    int length = (int)strnlen(name, LONGEST + 1);
    if (wanted > LONGEST || length > LONGEST || length == 0) return;
    int allowed = CLAMP((wanted + 1) / 3, 1, 6), distance = INT_MAX;
    int most = MIN(allowed, nearest->distance);
    if (abs(wanted - length) <= most)
        distance = edit_distance(nearest->wanted, wanted, name, length, most);
    if (distance > allowed) {
        // A name that holds the other, as "rectangle" holds "rect", ranks after any close one.
        bool holds = strstr(name, nearest->wanted) || strstr(nearest->wanted, name);
        if (!holds || MIN(wanted, length) < 3) return;
        distance = allowed + abs(wanted - length);
    }
    if (distance > nearest->distance) return;
    if (distance == nearest->distance && strcmp(name, nearest->best) >= 0) return;
    nearest->distance = distance;
    memcpy(nearest->best, name, (size_t)length + 1);
}

bool nearest_is_slip(const Nearest *nearest) {
    size_t length = strlen(nearest->wanted);
    return length >= 4 && nearest->distance <= (length >= 8 ? 2 : 1);
}

bool nearest_suggest(const Nearest *nearest, Error *err) {
    return nearest->best[0] && error_append(err, "; did you mean '%s'?", nearest->best);
}

bool nearest_suggest_from(const char *const *names, const char *wanted, Error *err) {
    Nearest nearest = nearest_to(wanted);
    for (size_t i = 0; names[i]; i++) nearest_offer(&nearest, names[i]);
    if (nearest.best[0]) return nearest_suggest(&nearest, err);
    for (size_t i = 0; names[i]; i++)
        error_append(err, "%s'%s'", i == 0 ? "; the choices are " : ", ", names[i]);
    return false;
}
