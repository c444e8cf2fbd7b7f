# The portable code of the functions that keyed paks use.
set(source ${source}/src/libsodium)
library(FILES sodium/*.c randombytes/randombytes.c randombytes/sysrandom/*.c
    crypto_aead/xchacha20poly1305/sodium/*.c crypto_core/ed25519/ref10/*.c crypto_core/hchacha20/*.c
    crypto_core/salsa/ref/*.c crypto_generichash/*.c crypto_generichash/blake2b/ref/*.c
    crypto_hash/sha512/cp/*.c crypto_kdf/*.c crypto_kdf/blake2b/*.c crypto_onetimeauth/poly1305/*.c
    crypto_onetimeauth/poly1305/donna/*.c crypto_pwhash/*.c crypto_pwhash/argon2/*.c
    crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c crypto_sign/*.c
    crypto_sign/ed25519/*.c crypto_sign/ed25519/ref10/*.c crypto_stream/chacha20/*.c
    crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c
    crypto_verify/sodium/*.c
  EXCEPT "-(ssse3|sse41|avx2|avx512f)\\.c$" HEADERS include/sodium.h include/sodium
  DEFINITIONS SODIUM_STATIC CONFIGURED=1 NATIVE_LITTLE_ENDIAN NOTICES ../../LICENSE)
target_include_directories(libsodium PRIVATE ${headers}/sodium)
set(SODIUM_LIBRARY_VERSION_MAJOR 10)
set(SODIUM_LIBRARY_VERSION_MINOR 3)
configure_file(${source}/include/sodium/version.h.in ${headers}/sodium/version.h @ONLY)
