find_package(Protobuf REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS *.proto)
add_library(ropelab_proto STATIC ${schemas})
protobuf_generate(TARGET ropelab_proto IMPORT_DIRS ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(ropelab_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ropelab_proto PUBLIC protobuf::libprotobuf)
set_target_properties(ropelab_proto PROPERTIES UNITY_BUILD OFF)  # The generated files' private names clash.
target_precompile_headers(ropelab_proto PRIVATE
  <google/protobuf/descriptor.h> <google/protobuf/extension_set.h> <google/protobuf/generated_message_reflection.h>
  <google/protobuf/map_field_inl.h> <google/protobuf/reflection_ops.h> <google/protobuf/wire_format.h>)
if(ROPELAB_SANITIZE MATCHES fuzzer)
  # These would treble the time that protoc's code takes to compile. ASan still watches its memory.
  target_compile_options(ropelab_proto PRIVATE -fno-sanitize=undefined,fuzzer-no-link)
endif()
