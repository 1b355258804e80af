need clang-format git
cpp_files | xargs clang-format -i
