ropelab_test(SLOW Seeds/* Homework.EveryPlan* Commands.DeletingACogwheelAs* Benches.PlayNoBacklog* LIBRARIES ropelab_lesson ropelab_client)
target_link_options(lesson_tests PRIVATE LINKER:--wrap=_ZNK7ropelab5World6finiteEv)  # See troubled_bench_test.cpp.
