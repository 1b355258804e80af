pram_require(CLI11)
find_package(Iconv REQUIRED) # a part of the C library, except on macOS

pram_library(pram_cli
  SOURCES browser.cpp command.cpp cpu_quota.cpp data_files.cpp files.cpp guard.cpp help.cpp load.cpp parser.cpp
          progress.cpp refusal.cpp run_options.cpp terminal.cpp
  PUBLIC pram_headers pram_inputs pram_programs pram_report pram_request pram_simulator pram_syntax pram_text
         fmt::fmt
  PRIVATE CLI11::CLI11 Iconv::Iconv)
