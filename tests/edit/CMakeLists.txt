ropelab_test(SLOW Coincidences.LeaveABench* History.ThreeSeats* LIBRARIES ropelab_edit ropelab_lessons)
