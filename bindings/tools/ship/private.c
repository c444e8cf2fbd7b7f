#include "tools/ship/private.h"

#include "core/text.h"
#include "pak/bundle.h"
#include "pak/keys.h"
#include "pak/path.h"
#include "replay/recording.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>

// The patterns are for one part of a name, in any case. Those that end in a slash are for folders.
static const struct {
    unsigned kind;
    const char *label, *patterns;
} kinds[] = {
    {PRIVATE_SIGNING_KEY, "secret signing keys", ""},
    {PRIVATE_BESIDE, "mods and optional paks", ""},
    {PRIVATE_PACKAGES, "tools' packages", "node_modules/ __pycache__/ venv/"},
    {PRIVATE_SECRET | PRIVATE_KEY_TEXT, "keys and secrets",
     "*.key *.pem *.p8 *.p12 *.pfx *.crt *.cer *.der *.csr *.keystore *.jks *.ppk *.gpg *.kdbx "
     "*.mobileprovision *.provisionprofile id_rsa* id_dsa* id_ecdsa* id_ed25519* *.env .env.* "
     "credentials.json"},
    {PRIVATE_HIDDEN, "dot files", ".* .*/"},
    {PRIVATE_BACKUP, "backups and temporary files",
     "*~ ~$* #*# *.bak *.bak[0-9] *.backup *.old *.orig *.rej *.tmp *.sw[n-p] *.kate-swp "
     "*.autosave *.lua.save *.sync-conflict-* *conflicted?copy* thumbs.db desktop.ini backup/ "
     "backups/ *.bak/ *.old/"},
    {PRIVATE_LOG, "logs", "*.log *.log.[0-9]* *.log.gz nohup.out *.dmp"},
    {PRIVATE_RECORDING, "recordings", "*.rec"},
    {PRIVATE_SOURCE_ART, "source art",
     "*.psd *.psb *.xcf *.kra *.ora *.ase *.aseprite *.pxo *.pyxel *.pdn *.clip *.sai *.sai2 "
     "*.procreate *.ai *.afdesign *.afphoto *.blend *.blend[0-9]* *.aup *.aup3 *.flp *.als *.rpp "
     "*.mmpz *.tiled-project *.tiled-session"},
    {PRIVATE_EXPORT, "exported games", WEB_EXPORT_FOLDER "/"},
    {PRIVATE_TEST, "tests", "*.actual.png *.diff.png"},
    {PRIVATE_PUBLIC_KEY, "public keys", "*.pub"},
};

static bool may_match(char pattern, char letter) {
    return pattern == '*' || pattern == ']' || pattern == tolower((uint8_t)letter);
}

// Every string of a game comes here, so a pattern's two ends are tried first.
static bool matches_one_of(const char *patterns, const char *part) {
    char last = part[strlen(part) - 1];
    for (const char *end = patterns; *patterns; patterns = end += *end == ' ') {
        while (*end && *end != ' ') end++;
        if (!may_match(end[-1], last) || !may_match(*patterns, *part)) continue;
        char pattern[32] = "";
        memcpy(pattern, patterns, MIN((size_t)(end - patterns), sizeof pattern - 1));
        if (fnmatch(pattern, part, FNM_PATHNAME | FNM_CASEFOLD) == 0) return true;
    }
    return false;
}

unsigned private_by_name(const char *name) {
    unsigned found = pak_path_is_test(name) ? PRIVATE_TEST : 0;
    while (*name) {
        char part[PAK_PATH_MAX];
        size_t length = strcspn(name, "/");
        length += name[length] == '/';
        snprintf(part, sizeof part, "%.*s", (int)length, name);
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if (matches_one_of(kinds[i].patterns, part)) found |= kinds[i].kind;
        name += length;
    }
    return found & ~(unsigned)PRIVATE_KEY_TEXT;
}

static const uint8_t *find(Bytes bytes, const char *text) {
    return bytes.size ? memmem(bytes.data, bytes.size, text, strlen(text)) : NULL;
}

// It may be a line among others, as in a note.
static bool holds_signing_key(Bytes head) {
    if (pak_key_is_signing(head)) return true;
    if (!find(head, "signing-key")) return false;
    for (Bytes line; text_next_line(&head, &line);)
        if (pak_key_is_signing(line)) return true;
    return false;
}

bool private_is_web_export(Bytes head) {
    return find((Bytes){head.data, MIN(head.size, 128)}, " data-ghost-export=");
}

unsigned private_by_content(Bytes head, const char *path) {
    if (holds_signing_key(head)) return PRIVATE_SIGNING_KEY;
    if (find(head, "-----BEGIN ") && find(head, "PRIVATE KEY")) return PRIVATE_KEY_TEXT;
    Bytes start = {head.data, MIN(head.size, strlen(RECORDING_MAGIC))};
    if (find(start, RECORDING_MAGIC)) return PRIVATE_RECORDING;
    if (private_is_web_export(head)) return PRIVATE_EXPORT;
    return path && head.size == PRIVATE_HEAD_SIZE && bundle_is_file(path) ? PRIVATE_EXPORT : 0;
}

const char *private_label(unsigned found) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (found & kinds[i].kind) return kinds[i].label;
    return NULL;
}
