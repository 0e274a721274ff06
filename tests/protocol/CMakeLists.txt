ropelab_test(SLOW * LIBRARIES ropelab_net ropelab_client ropelab_scene ropelab_storage PROGRAMS ropelab-server ropelab)
