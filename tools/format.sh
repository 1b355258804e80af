need clang-format git
cpp_files | xargs clang-format -i
need_node
configure build
npx --no -- prettier --log-level warn --write "${web_files[@]}"
