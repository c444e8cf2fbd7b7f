library(FILES png*.c EXCEPT "/(pngtest|pngpread)\\.c$" HEADERS png.h pngconf.h NOTICES LICENSE)
# Ghost skips every chunk that does not hold pixels, and applies no gamma.
set(chunks "bKGD|cHRM|eXIf|hIST|iCCP|iTXt|oFFs|pCAL|pHYs|sBIT|sCAL|sPLT|tEXt|tIME|zTXt")
set(steps "ALPHA_MODE|BACKGROUND|GAMMA|QUANTIZE|RGB_TO_GRAY|SHIFT|COMPRESSED_TEXT")
switch_off(${source}/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h
  "PNG_[A-Z]*_?(${chunks}|${steps}|gAMA|sRGB|COLORSPACE)_SUPPORTED|PNG_(READ_|WRITE_)?TEXT_SUPPORTED|PNG_SIMPLIFIED_[A-Z_]+")
