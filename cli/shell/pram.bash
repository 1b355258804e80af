# Completion of pram, for bash.
_pram() {
  local kind word
  COMPREPLY=()
  {
    read -r kind
    while read -r word _; do COMPREPLY+=("$word"); done
  } < <("${1/#\~/$HOME}" complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
  [[ $kind == files ]] || return 0
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$2")
}
complete -o filenames -F _pram pram
