# ENet for the players' connections, and what the relay needs to speak WebSocket: wslay for its
# frames, and libmd's SHA-1 for its handshake.
ghost_source(enet)
set(enet_files callbacks.c host.c list.c packet.c peer.c protocol.c unix.c win32.c)
list(TRANSFORM enet_files PREPEND ${enet_SOURCE}/)
ghost_source_library(ghost_enet ${enet_files})
target_include_directories(ghost_enet SYSTEM PUBLIC ${enet_SOURCE}/include)
target_compile_options(ghost_enet PRIVATE -Os)

ghost_source(wslay)
ghost_source(libmd)
file(GLOB wslay_files ${wslay_SOURCE}/lib/*.c)
ghost_source_library(ghost_websocket ${wslay_files} ${libmd_SOURCE}/src/sha1.c)
set(headers ${PROJECT_BINARY_DIR}/generated/websocket)
configure_file(${libmd_SOURCE}/include/sha1.h ${headers}/sha1.h COPYONLY)
file(CONFIGURE OUTPUT ${headers}/private/config.h CONTENT "")
target_include_directories(ghost_websocket SYSTEM PUBLIC ${wslay_SOURCE}/lib/includes ${headers}
  PRIVATE ${headers}/private)
target_compile_definitions(ghost_websocket PUBLIC WSLAY_VERSION="${wslay_VERSION}")

if(WIN32)
  target_link_libraries(ghost_enet PUBLIC winmm ws2_32)
  target_compile_definitions(ghost_websocket PRIVATE HAVE_WINSOCK2_H)
else()
  target_compile_definitions(ghost_enet PRIVATE HAS_FCNTL HAS_GETADDRINFO HAS_GETNAMEINFO
    HAS_INET_NTOP HAS_INET_PTON HAS_MSGHDR_FLAGS HAS_POLL HAS_SOCKLEN_T)
  target_compile_definitions(ghost_websocket PRIVATE HAVE_ARPA_INET_H)
endif()
target_link_libraries(ghost_host PUBLIC ghost_enet)
set_property(GLOBAL APPEND PROPERTY GHOST_CROSS_NOTICES ENet ${enet_SOURCE}/LICENSE
  wslay ${wslay_SOURCE}/COPYING)
