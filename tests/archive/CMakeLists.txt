ropelab_test(SLOW *EveryLibraryScene Recording.ALongOne* Damaged.BitsAnywhere* Past.TenLessons*
             LIBRARIES ropelab_lesson)
