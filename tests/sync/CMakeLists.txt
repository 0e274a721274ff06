ropelab_test(LIBRARIES ropelab_sync)
