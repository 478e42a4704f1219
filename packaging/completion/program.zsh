#compdef @program@
# Completion for zsh. The program itself says what may come next.

local -a lines candidates
local line result=1
lines=("${(@f)$(${~words[1]} --complete-words "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
for line in $lines[2,-1]; do
    candidates+=("${${line%%$'\t'*}//:/\\:}:${line#*$'\t'}")
done

compset -P 1 '--[^=]##='
_describe @program@ candidates && result=0
[[ $lines[1] == files ]] && _files && result=0
return result
