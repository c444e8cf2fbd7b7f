// A backtracking matcher that walks the pattern's own text.
#include "map/formats/name_pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATTERN = 256, MAX_STEPS = 50000, MAX_DEPTH = 512 };

// One character, class or group, with its repeat.
typedef struct {
    const char *start, *end, *next;
    long least, most;
    bool lazy;
} Atom;

// A group that is being matched.
typedef struct OpenGroup {
    Atom atom;
    long count;
    const char *entered;
    const struct OpenGroup *outer;
} OpenGroup;

typedef struct {
    const char *pattern, *name;
    Bytes *captures;
    int steps, depth;
} NameMatcher;

// Steps over a character, an escape, a class or a bracket. NULL if it is unfinished.
static const char *after_token(const char *at) {
    if (*at == '\\') return at[1] ? at + 2 : NULL;
    if (*at != '[') return at + 1;
    for (at += at[1] == '^' ? 2 : 1; *at; at++) {
        if (*at == '\\' && !*++at) break;
        if (at[1] == ']') return at + 2;
    }
    return NULL;
}

// The next ')' or the pattern's end, or also the next '|', outside any inner group.
static const char *end_of(const char *at, bool alternative) {
    for (int depth = 0; *at; at = after_token(at)) {
        if (depth == 0 && (*at == ')' || (alternative && *at == '|'))) break;
        depth += (*at == '(') - (*at == ')');
    }
    return at;
}

static Atom read_atom(const char *at) {
    Atom atom = {at, *at == '(' ? end_of(at + 1, false) + 1 : after_token(at), .least = 1, 1};
    char *rest = (char *)atom.end;
    if (*rest == '{' && isdigit((unsigned char)rest[1])) {
        atom.least = atom.most = strtol(rest + 1, &rest, 10);
        if (*rest == ',') atom.most = *++rest == '}' ? MAX_STEPS : strtol(rest, &rest, 10);
        rest += *rest == '}';
    } else if (*rest && strchr("?*+", *rest)) {
        atom.least = *rest == '+';
        atom.most = *rest++ == '?' ? 1 : MAX_STEPS;
    }
    atom.lazy = rest != atom.end && *rest == '?';
    atom.next = rest + atom.lazy;
    return atom;
}

// How many capturing groups open before `end`.
static int captures_before(const char *at, const char *end) {
    int count = 0;
    for (; at < end; at = after_token(at)) count += at[0] == '(' && at[1] != '?';
    return count;
}

bool name_pattern_check(const char *pattern, Error *err) {
    if (strlen(pattern) > LONGEST_PATTERN)
        return error_set(err, "the pattern is longer than the limit of %d", LONGEST_PATTERN);
    int depth = 0;
    const char *at = pattern;
    for (; at && *at && depth >= 0; at = after_token(at)) {
        bool odd_escape =
            at[0] == '\\' && isalnum((unsigned char)at[1]) && !strchr("dwsDWS", at[1]);
        if (odd_escape || (at[0] == '(' && at[1] == '?' && at[2] != ':'))
            return error_set(err, "'%.*s' in a pattern is not supported", odd_escape ? 2 : 3, at);
        depth += (*at == '(') - (*at == ')');
    }
    if (!at || depth != 0) return error_set(err, "the pattern's brackets do not match");
    return captures_before(pattern, at) == NAME_PATTERN_CAPTURES ||
           error_set(err, "the pattern needs two groups in brackets, for x and y");
}

static bool fits_escape(int escape, int c) {
    switch (tolower(escape)) {
    case 'd': return (isdigit(c) != 0) == (escape == 'd');
    case 'w': return (isalnum(c) || c == '_') == (escape == 'w');
    case 's': return (isspace(c) != 0) == (escape == 's');
    default: return c == escape;
    }
}

static bool fits(const Atom *atom, int c) {
    const uint8_t *at = (const uint8_t *)atom->start, *end = (const uint8_t *)atom->end - 1;
    if (*at != '[') return *at == '\\' ? fits_escape(at[1], c) : *at == '.' || *at == c;
    bool wanted = *++at != '^';
    for (at += !wanted; at < end; at++) {
        bool range = *at != '\\' && at + 2 < end && at[1] == '-';
        if (range ? c >= at[0] && c <= at[2] : *at == '\\' ? fits_escape(*++at, c) : *at == c)
            return wanted;
        at += range ? 2 : 0;
    }
    return !wanted;
}

static bool match(NameMatcher *m, const char *at, const char *text, const OpenGroup *group);

static bool match_any(NameMatcher *m, const char *at, const char *text, const OpenGroup *group) {
    for (;; at++) {
        if (match(m, at, text, group)) return true;
        at = end_of(at, true);
        if (*at != '|') return false;
    }
}

// Goes on from an atom that has matched `count` times.
static bool repeat(NameMatcher *m, const Atom *atom, long count, const char *text,
                   const OpenGroup *group) {
    if (m->depth == MAX_DEPTH) m->steps = MAX_STEPS;
    if (++m->steps > MAX_STEPS) return false;
    m->depth++;
    bool enough = count >= atom->least;
    bool ok = atom->lazy && enough && match(m, atom->next, text, group);
    if (!ok && count < atom->most)
        ok = *atom->start == '(' ? match_any(m, atom->start + (atom->start[1] == '?' ? 3 : 1), text,
                                             &(OpenGroup){*atom, count, text, group})
                                 : *text && fits(atom, (uint8_t)*text) &&
                                       repeat(m, atom, count + 1, text + 1, group);
    ok = ok || (!atom->lazy && enough && match(m, atom->next, text, group));
    m->depth--;
    return ok;
}

static bool match(NameMatcher *m, const char *at, const char *text, const OpenGroup *group) {
    for (; *at == '^' || *at == '$'; at++)
        if (*at == '^' ? text != m->name : *text != 0) return false;
    if (*at && *at != '|' && *at != ')') {
        Atom atom = read_atom(at);
        return repeat(m, &atom, 0, text, group);
    }
    if (!group) return true;
    // A repeat of nothing would never end.
    if (text == group->entered && group->count >= MAX(group->atom.least, 1)) return false;
    Bytes unused = {0}, *capture = &unused;
    if (group->atom.start[1] != '?')
        capture = &m->captures[captures_before(m->pattern, group->atom.start)];
    Bytes before = *capture;
    *capture = (Bytes){(const uint8_t *)group->entered, (size_t)(text - group->entered)};
    if (repeat(m, &group->atom, group->count + 1, text, group->outer)) return true;
    *capture = before;
    return false;
}

bool name_pattern_match(const char *pattern, const char *name, bool *found,
                        Bytes captures[NAME_PATTERN_CAPTURES], Error *err) {
    NameMatcher m = {pattern, name, captures};
    captures[0] = captures[1] = (Bytes){0};
    *found = false;
    for (const char *from = name; *from && !*found; from++)
        *found = match_any(&m, pattern, from, NULL);
    return m.steps <= MAX_STEPS || error_set(err, "the pattern takes too long to match '%s'", name);
}
