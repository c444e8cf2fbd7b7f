// XML files, parsed by expat into a tree whose elements know their lines.
#pragma once

#include "core/arena.h"
#include "core/error.h"

#define XML_MAX_DEPTH 100

typedef struct XmlElement {
    const char *name;
    const char **attributes; // Name, value, name, value, then NULL.
    Bytes text;              // What an element without children holds. A NUL follows it.
    int line;
    struct XmlElement *first_child, *next;
} XmlElement;

typedef struct {
    Arena arena;
    const XmlElement *root;
} XmlFile;

// Whether the first character of a text file, blanks aside, is '<'.
bool xml_detect(Bytes bytes);
// Accepts any encoding that text_decode does. On failure there is nothing to free.
bool xml_file_parse(XmlFile *file, const char *name, Bytes bytes, Error *err);
void xml_file_free(XmlFile *file);

// Each gives NULL if there is none, or if `element` is NULL.
const char *xml_attribute(const XmlElement *element, const char *name);
const XmlElement *xml_child(const XmlElement *element, const char *name);
