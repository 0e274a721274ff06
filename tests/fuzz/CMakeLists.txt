# Only a build with libFuzzer can link these. In the others they are defined for the linter's sake.
add_custom_target(fuzzers)
add_library(fuzz_mutator STATIC mutator.cpp)
target_link_libraries(fuzz_mutator PUBLIC ropelab_lessons ropelab_world)
if(ROPELAB_SANITIZE MATCHES fuzzer)
  target_compile_options(fuzz_mutator PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

foreach(name IN ITEMS frames imports messages scenes)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_mutator ropelab_client ropelab_lesson GTest::gmock)
  target_precompile_headers(fuzz_${name} REUSE_FROM test_headers)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES OUTPUT_NAME ${name}
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
