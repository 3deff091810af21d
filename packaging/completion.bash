# shellcheck shell=bash
# Completes verbs, options and their choices from the program's own help. Anything else is a file's name.

_rigsight() {
    local word=${COMP_WORDS[COMP_CWORD]} verbs help words=''
    help=$("$1" --help 2>/dev/null)
    verbs=$(awk '/^Verbs/ { on = 1; next } /^$/ { on = 0 } on { print $1 }' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$verbs"; then
        help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
    fi
    if [[ $word == -* ]]; then
        words=$(grep -oE '^  (-h,)?--[a-z0-9-]+' <<<"$help" | sed 's/^  \(-h,\)\?//')
    elif ((COMP_CWORD == 1)); then
        words=$verbs
        compopt -o filenames 2>/dev/null
    else
        words=$(awk -v option="${COMP_WORDS[COMP_CWORD - 1]}" \
            '/^  -/ && $1 == option && sub(/.*(One|Any) of: /, "") { gsub(/,/, ""); print }' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$word"
        ((COMP_CWORD > 1)) || [[ $word == -* ]] || compgen -f -- "$word"
    )
}

complete -o default -F _rigsight rigsight
