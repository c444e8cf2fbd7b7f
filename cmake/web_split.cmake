# A script: moves what a small game does not use, most decoders and the shaping of text, out of
# player.wasm and into decoders.wasm. The player works whichever functions are moved;
# host/platform/web/decoders.js loads them.
# It is given NM, NODE, the LIBRARIES that were linked, and the FOLDER to write in.
cmake_minimum_required(VERSION 3.21)
set(late_files "/lib(ghost_(ogg|vorbis|opus|opusfile|flac|xmp|pictures|harfbuzz|icu|utf8proc)|libjpeg|libsodium|expat|xz)\\.a:")
string(APPEND late_files "|libghost_host\\.a:(flac|jpeg|module|mp3|ogg)\\.c")
string(APPEND late_files "|libghost_host\\.a:(aseprite[a-z_]*|bc7|gif|qoi|tga|webp)\\.c")

execute_process(COMMAND ${NM} --quiet --defined-only --print-file-name ${LIBRARIES}
  OUTPUT_VARIABLE late COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]* [tTW] [A-Za-z0-9_]+" late "${late}")
set(early ${late})
list(FILTER late INCLUDE REGEX ${late_files})
list(FILTER early EXCLUDE REGEX ${late_files})
list(TRANSFORM late REPLACE ".* " "")
list(TRANSFORM early REPLACE ".* " "")
list(REMOVE_ITEM late ${early}) # Static functions may share a name.
list(JOIN late "\n" late)
file(WRITE late_functions.txt "${late}\n")

file(MAKE_DIRECTORY ${FOLDER})
execute_process(COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-split player.wasm --quiet
  --enable-bulk-memory --enable-bulk-memory-opt --enable-exception-handling
  --enable-mutable-globals --enable-nontrapping-float-to-int --enable-sign-ext
  --split-funcs=@late_functions.txt --export-prefix=%
  -o1 ${FOLDER}/player.wasm -o2 ${FOLDER}/decoders.wasm COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NODE} ${CMAKE_CURRENT_LIST_DIR}/web_tables.js ${FOLDER}/player.wasm
  ${FOLDER}/decoders.wasm player.map "ghost_(?:harfbuzz|icu|utf8proc|vorbis|opus)" COMMAND_ERROR_IS_FATAL ANY)
file(COPY player.js notices.txt stamp.txt DESTINATION ${FOLDER})
