ropelab_test(SLOW *Puzzle.IsNotSolvedBy* LIBRARIES ropelab_lesson)
