#include "cli/command.h"
#include "core/nearest.h"
#include "core/plain.h"
#include "core/text.h"
#include "vm/description.h"

static int api(const Arguments *arguments) {
    static const char *const forms[] = {"reference", "definitions", "list", NULL};
    const char *form = arguments->word_count == 1 ? arguments->words[0] : "";
    Error err;
    if (text_index(forms, form) < 0) {
        error_set(&err, "say what to print");
        nearest_suggest_from(forms, form, &err);
        return command_misused(arguments, "%s", err.message);
    }
    Buffer text = {0};
    bool ok = description_write(form, &text, &err);
    plain_printf(stdout, "%s", buffer_text(&text));
    buffer_free(&text);
    return ok ? EXIT_OK : command_failed("%s", err.message);
}

const Command api_command = {
    .name = "api",
    .usage = "api reference|definitions|list",
    .summary = "Print the Lua API as Markdown, as definitions for LuaLS, or one line an entry.",
    .run = api,
};
