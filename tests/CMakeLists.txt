find_package(GTest REQUIRED)
include(GoogleTest)

add_custom_target(tests)
add_custom_target(benchmarks)

# Test code is mostly macros, which optimise slowly and gain nothing by it.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)

ropelab_precompile(test_headers <chrono> <filesystem> <fstream> <future> <random> <gmock/gmock.h>
                   <google/protobuf/text_format.h> <google/protobuf/util/message_differencer.h>)
target_link_libraries(test_headers PRIVATE GTest::gmock)

# ropelab_test([SLOW <pattern>...] LIBRARIES <target>... [PROGRAMS <target>...])
# Makes `<folder>_tests` from the calling folder's sources. Its tests carry the folder's name as a label. Those
# that match SLOW, as in --gtest_filter, are also labelled `slow`: they stay out of `./run test quick`, and
# otherwise start first. PROGRAMS are built first, into ROPELAB_BIN_DIR.
function(ropelab_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SLOW;LIBRARIES;PROGRAMS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} ropelab_base ropelab_proto GTest::gmock GTest::gtest_main)
  target_precompile_headers(${target} REUSE_FROM test_headers)
  target_compile_definitions(${target} PRIVATE ROPELAB_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests"
                                               ROPELAB_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
                                               ROPELAB_SANITIZE="${ROPELAB_SANITIZE}")
  if(arg_PROGRAMS)
    add_dependencies(${target} ${arg_PROGRAMS})
  endif()
  add_dependencies(tests ${target})
  list(JOIN arg_SLOW : slow)
  set(discovery ${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
  gtest_discover_tests(${discovery} LABELS ${folder} TEST_FILTER "*-${slow}")
  if(slow)
    gtest_discover_tests(${discovery} LABELS ${folder}-slow COST 100 TEST_FILTER ${slow})
  endif()
endfunction()

# ropelab_benchmark(<name> LIBRARIES <target>...)
# Makes a Google Benchmark program from <name>.cpp, for `./run bench`.
function(ropelab_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  find_package(benchmark REQUIRED)
  add_executable(${name} ${name}.cpp)
  target_compile_options(${name} PRIVATE -O2)
  target_compile_definitions(${name} PRIVATE ROPELAB_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ropelab_base benchmark::benchmark_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
  add_dependencies(benchmarks ${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
