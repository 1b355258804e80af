# language_test(NAME SCRIPT ARGUMENT ...): a script that is given the command, and then the arguments.
function(language_test name script)
  add_test(NAME language_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:pram> ${ARGN})
endfunction()

language_test(cases run_cases.py ${PROJECT_SOURCE_DIR}/tests/cases)
language_test(random_programs compare.py 1 200)
add_test(NAME language_reference
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/reference_test.py ${PROJECT_SOURCE_DIR}/tests/cases)
language_test(lessons lessons_test.py)
language_test(limits limits_test.py)
set_tests_properties(language_random_programs language_lessons language_limits PROPERTIES LABELS slow)
