// A web export's page: web/page.html with its {{slots}} filled.
#pragma once

#include "cli/export/web_site.h"

// With `whole`, the page holds the site's files, and otherwise it names them.
void web_page_write(const Site *site, const Config *config, bool whole, Buffer *out);
