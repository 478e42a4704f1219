# shellcheck shell=bash
# Completion for bash. The program itself says what may come next.

_lockscope() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword kind word
    _init_completion -n =: || return
    local typed=("${words[@]:1:cword-1}" "$cur")
    [[ $cur != --*=* ]] || cur=${cur#*=}

    {
        read -r kind
        [[ $kind != files ]] || _filedir
        while IFS=$'\t' read -r word _; do
            # bash quotes file names itself, and then every other candidate too.
            [[ $kind == files ]] || printf -v word %q "$word"
            [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
        done
    } < <("${1/#\~/$HOME}" --complete-words "${typed[@]}" 2>/dev/null)
}

complete -F _lockscope @program@
