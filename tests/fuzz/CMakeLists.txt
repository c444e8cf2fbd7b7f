add_library(ghost_fuzz_targets STATIC checksums.c debugger_client.c foreign_seeds.c mutate.c net_peer.c
  targets.c trial.c)
target_link_libraries(ghost_fuzz_targets PUBLIC ghost_tools)

add_executable(fuzz_seeded seeded_test.c)
target_link_libraries(fuzz_seeded PRIVATE ghost_fuzz_targets ghost_test_support)
ghost_test(fuzz/seeded fuzz_seeded)

if(GHOST_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer libfuzzer.c)
  target_link_libraries(fuzzer PRIVATE ghost_fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
