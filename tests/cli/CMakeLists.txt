pram_test(cli_tests SOURCES cpu_quota_test.cpp LIBRARIES pram_cli)

foreach(topic results screen files guard shell)
  add_test(NAME cli_${topic} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py)
  set_tests_properties(cli_${topic} PROPERTIES ENVIRONMENT PRAM=$<TARGET_FILE:pram>)
endforeach()
