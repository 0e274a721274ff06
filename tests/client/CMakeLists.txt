ropelab_test(SLOW * LIBRARIES ropelab_client PROGRAMS ropelab-server ropelab ropelab_installed)
target_compile_definitions(client_tests PRIVATE ROPELAB_CMAKE="${CMAKE_COMMAND}"
                                                ROPELAB_COMPILER="${CMAKE_CXX_COMPILER}")

# A test builds the example against the installed library. Here it is defined for the linter's sake.
add_library(client_example OBJECT ${PROJECT_SOURCE_DIR}/client/native/example/lift.cpp)
target_link_libraries(client_example PRIVATE ropelab_client)
