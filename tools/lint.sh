# With file names, checks only those C++ files.
need clang-format clang-tidy git
configure_everything
if (($#)); then files=("$@"); else mapfile -t files < <(cpp_files); fi
clang-format --dry-run --Werror "${files[@]}"

# A source is checked in the unit that compiles it, together with the rest of its target.
units_of() {
  local file
  for file in "$@"; do
    [[ $file == *.cpp ]] || continue
    grep -rlF --include='unity_*.cxx' --exclude-dir={wasm,races,sanitized} "\"$root/$file\"" build || echo "$file"
  done
}

units_of "${files[@]}" | sort -u |
  xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build --quiet \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-ignored-optimization-argument --extra-arg=-Wno-error \
    2> >(grep -v 'warnings\? generated' >&2)
if ((!$#)); then
  npx --no -- prettier --log-level warn --check "${web_files[@]}"
  npx --no -- tsc
  npx --no -- eslint --max-warnings 0 viz tests/viz
fi
