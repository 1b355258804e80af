pram_test(classroom_test
  SOURCES checker_test.cpp exercise_test.cpp
  LIBRARIES pram_classroom pram_simulator
  SLOW Growth.* Output.AnAnswerThatLooks* Output.AFaultAtOneSize* Limits.AnAnswerCannotEscape*)

foreach(topic exercises students lecturers quiz)
  add_test(NAME classroom_${topic} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py)
  set_tests_properties(classroom_${topic} PROPERTIES
                       ENVIRONMENT "PRAM=$<TARGET_FILE:pram>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endforeach()
set_tests_properties(classroom_exercises PROPERTIES LABELS slow COST 40)  # a long test starts first
