# Completion for fish. The program itself says what may come next.

function __lockscope_complete
    set --local words (commandline --current-process --tokenize --cut-at-cursor)
    set --local typed (commandline --current-token --cut-at-cursor)
    set --local option (string match --regex -- '^--[^=]+=' "$typed")
    set --local program (string replace --regex '^~' $HOME -- $words[1])
    set --local lines ($program --complete-words $words[2..] "$typed" 2>/dev/null)
    if test "$lines[1]" = files
        set --append lines (__fish_complete_path (string replace --regex -- '^--[^=]+=' '' "$typed"))
    end
    printf '%s\n' "$option"$lines[2..]
end

complete --command @program@ --no-files --arguments '(__lockscope_complete)'
