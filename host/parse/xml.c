#include "parse/xml.h"

#include "core/text.h"
#include "platform/memory_limit.h"

#include <expat.h>
#include <limits.h>

typedef struct {
    XmlFile *file;
    XML_Parser parser;
    XmlElement *open[XML_MAX_DEPTH], *last_child[XML_MAX_DEPTH];
    int depth;
    size_t count; // Of elements.
    Buffer text;
    bool stopped;
    Error cause; // Why it stopped.
} XmlBuilder;

static void stop(XmlBuilder *builder) {
    builder->stopped = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static XmlElement *new_element(Arena *arena, const char *name, const char **attributes) {
    size_t count = 0;
    while (attributes[count]) count++;
    XmlElement *element = arena_alloc(arena, 1, sizeof *element);
    const char **copies = arena_alloc(arena, count + 1, sizeof *copies);
    if (!element || !copies) return NULL;
    for (size_t i = 0; i < count; i++) {
        copies[i] = arena_text(arena, attributes[i]);
        if (!copies[i]) return NULL;
    }
    *element = (XmlElement){arena_text(arena, name), copies, text_bytes("")};
    return element->name ? element : NULL;
}

static void on_start(void *data, const char *name, const char **attributes) {
    XmlBuilder *builder = data;
    if (builder->stopped) return;
    if (++builder->count % MEMORY_CHECK_INTERVAL == 0 && !memory_limit_check(&builder->cause)) {
        stop(builder);
        return;
    }
    bool too_deep = builder->depth == XML_MAX_DEPTH;
    XmlElement *element = too_deep ? NULL : new_element(&builder->file->arena, name, attributes);
    if (!element) {
        if (too_deep)
            error_set(&builder->cause, "nested deeper than the limit of %d", XML_MAX_DEPTH);
        stop(builder);
        return;
    }
    element->line = (int)XML_GetCurrentLineNumber(builder->parser);
    if (builder->depth == 0) {
        builder->file->root = element;
    } else {
        XmlElement **last = &builder->last_child[builder->depth - 1];
        *(*last ? &(*last)->next : &builder->open[builder->depth - 1]->first_child) = element;
        *last = element;
    }
    builder->last_child[builder->depth] = NULL;
    builder->open[builder->depth++] = element;
    buffer_clear(&builder->text);
}

static void on_end(void *data, const char *name) {
    (void)name;
    XmlBuilder *builder = data;
    if (builder->stopped) return;
    XmlElement *element = builder->open[--builder->depth];
    if (element->first_child || builder->text.size == 0) return;
    element->text.data = arena_copy(&builder->file->arena, builder->text.data, builder->text.size);
    element->text.size = builder->text.size;
    if (!element->text.data) stop(builder);
}

static void on_text(void *data, const char *text, int size) {
    XmlBuilder *builder = data;
    buffer_append(&builder->text, text, (size_t)size);
    if (builder->text.failed) stop(builder);
}

// Entities let a small file expand without end, and no format that Ghost reads uses them.
static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    XmlBuilder *builder = data;
    if (!has_declarations) return;
    error_set(&builder->cause, "a DOCTYPE with declarations is not supported");
    stop(builder);
}

static bool build_tree(XmlFile *file, const char *name, Bytes text, Error *err) {
    if (text.size > INT_MAX) return error_set(err, "%s: too large for an XML file", name);
    XmlBuilder builder = {.file = file, .parser = XML_ParserCreate("UTF-8")};
    if (!builder.parser) return error_out_of_memory(err);
    error_out_of_memory(&builder.cause);
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    bool ok = XML_Parse(builder.parser, (const char *)text.data, (int)text.size, XML_TRUE) ==
              XML_STATUS_OK;
    if (!ok) {
        int line = (int)XML_GetCurrentLineNumber(builder.parser);
        size_t at = (size_t)XML_GetCurrentByteIndex(builder.parser);
        if (builder.stopped)
            *err = builder.cause;
        else if (at < text.size && text.data[at] >= 0x80)
            text_explain_character((const char *)text.data + at, text.size - at, err->message,
                                   sizeof err->message);
        else if (utf8_explain_first_bad(text, err) != line)
            error_set(err, "%s", XML_ErrorString(XML_GetErrorCode(builder.parser)));
        error_prefix(err, "%s:%d", name, line);
    }
    XML_ParserFree(builder.parser);
    buffer_free(&builder.text);
    return ok;
}

bool xml_detect(Bytes bytes) {
    // Stepping over NULs and the bytes of byte order marks serves every encoding.
    static const char skipped[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    size_t at = 0;
    while (at < bytes.size && memchr(skipped, bytes.data[at], sizeof skipped)) at++;
    return at < bytes.size && bytes.data[at] == '<';
}

bool xml_file_parse(XmlFile *file, const char *name, Bytes bytes, Error *err) {
    *file = (XmlFile){0};
    Buffer text = {0};
    bool ok = text_decode(bytes, &text, err) ? build_tree(file, name, buffer_bytes(&text), err)
                                             : error_prefix(err, "%s", name);
    buffer_free(&text);
    if (!ok) xml_file_free(file);
    return ok;
}

void xml_file_free(XmlFile *file) {
    arena_free(&file->arena);
    file->root = NULL;
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    if (!element) return NULL;
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (pair[0][0] == name[0] && strcmp(pair[0], name) == 0) return pair[1];
    return NULL;
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    if (!element) return NULL;
    for (const XmlElement *child = element->first_child; child; child = child->next)
        if (strcmp(child->name, name) == 0) return child;
    return NULL;
}
