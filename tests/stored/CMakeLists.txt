add_test(NAME stored_files COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/stored_test.py)
set_tests_properties(stored_files PROPERTIES
                     ENVIRONMENT "PRAM=$<TARGET_FILE:pram>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
