ropelab_test(SLOW *EveryLibraryScene Recording.ALongOne* Damaged.BitsAnywhere* LIBRARIES ropelab_lesson)
