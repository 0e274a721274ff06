ropelab_test(SLOW LIBRARIES ropelab_client PROGRAMS ropelab-server ropelab ropelab_installed)
target_compile_definitions(client_tests PRIVATE ROPELAB_CMAKE="${CMAKE_COMMAND}"
                                                ROPELAB_COMPILER="${CMAKE_CXX_COMPILER}")
