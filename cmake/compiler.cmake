# Other compilers' warnings are unknown to us, and should not stop somebody's build.
set(tested_compiler OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  set(tested_compiler ON)
  add_compile_options(-Wno-restrict)  # GCC 12 wrongly reports it for "text" + std::string.
endif()

option(ROPELAB_WERROR "Treat compiler warnings as errors" ${tested_compiler})
set(ROPELAB_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Fast enough for lessons to run in real time, with every assertion on.
set(CMAKE_CXX_FLAGS_SANITIZED "-O1 -g1 -D_GLIBCXX_ASSERTIONS")

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(ROPELAB_WERROR)
  add_compile_options(-Werror)
endif()
if(ROPELAB_SANITIZE)
  add_compile_options(-fsanitize=${ROPELAB_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ROPELAB_SANITIZE})
endif()
if(ROPELAB_SANITIZE MATCHES fuzzer)
  # The tests share this build. Tracing would slow them severalfold, and our mutator knows the schema anyway.
  add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()

# ropelab_quick_to_compile(<source>...)
# For files whose templates take minutes to optimise under a sanitizer.
function(ropelab_quick_to_compile)
  if(ROPELAB_SANITIZE)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O0)
  endif()
endfunction()

# ropelab_compile_as_one(<target>)
# For a library whose files spend most of their compile time on the schema's headers, which are then read once.
function(ropelab_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# ropelab_hot(<target>)
# For code that runs at every step or frame. A square root becomes one instruction, and no result changes.
function(ropelab_hot target)
  target_compile_options(${target} PRIVATE -fno-math-errno $<$<CONFIG:Release>:-O3>)
endfunction()

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, checkouts in different places share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()
