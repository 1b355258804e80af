#compdef pram
# Completion of pram, for zsh.
local -a lines=("${(@f)$(${~words[1]} complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)}")
local -a offers=("${(@)lines[2,-1]/$'\t'/:}")
local found=1
_describe pram offers && found=0
[[ $lines[1] == files ]] && _files && found=0
return found
