# With file names, checks only those C++ files.
need clang-format "clang-tidy-$llvm"
configure_everything
if (($#)); then files=("$@"); else mapfile -t files < <(cpp_files); fi
clang-format --dry-run --Werror "${files[@]}"

# A source is checked in the unit that compiles it, together with the rest of its target.
units_of() {
  local file units
  mapfile -t units < <(sed -n 's/^ *"file": "\(.*unity_.*\)".*/\1/p' build/compile_commands.json)
  for file in "$@"; do
    [[ $file == *.cpp ]] || continue
    grep -lF "\"$root/$file\"" "${units[@]}" </dev/null || echo "$file"
  done
}

# The build reports the compiler's warnings.
units_of "${files[@]}" | sort -u |
  xargs -r -d '\n' -n 1 -P "$cores" "clang-tidy-$llvm" -p build --quiet --extra-arg=-w
if ((!$#)); then
  npx --no -- prettier --log-level warn --check "${web_files[@]}"
  npx --no -- tsc
  npx --no -- eslint --max-warnings 0 viz tests/viz
fi
