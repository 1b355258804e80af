# Completion of pram, for fish.
function __pram_offers
    set -l words (commandline -opc) (commandline -ct | string collect --allow-empty)
    set -l lines ($words[1] complete "$words" 2>/dev/null)
    string join \n -- $lines[2..]
    test "$lines[1]" = files; and __fish_complete_path $words[-1]
end
complete -c pram -f -a '(__pram_offers)'
