library(FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
  HEADERS expat/lib/expat.h expat/lib/expat_external.h NOTICES expat/COPYING
  DEFINITIONS XML_STATIC BYTEORDER=1234 XML_CONTEXT_BYTES=1024
    $<$<NOT:$<BOOL:${WIN32}>>:XML_DEV_URANDOM>)
file(WRITE ${private}/expat_config.h "")
