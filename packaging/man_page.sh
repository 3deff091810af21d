#!/usr/bin/env bash
# man_page.sh PROGRAM FILE.gz: makes the man page from the program's own help, so that the two cannot differ.
set -euo pipefail
program=$1

# Help has a summary, a usage line, headed lists whose columns two spaces part, and an example.
roff_of_help() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        /^Verbs/ { skipping = 1 }
        /^$/ { skipping = 0 }
        skipping || /^$/ || /^(Positionals|Options):/ || (verb && /^  (\\-h,|\\-\\-version)/) { next }
        sub(/^Usage: /, "") { print ".PP\n.B " $0; next }
        sub(/^Example: /, "") { print ".PP\nExample:\n.B " $0; next }
        /^   / { sub(/^ +/, ""); print "\\&" $0; next }
        sub(/^  /, "") {
            sub(/ +\(required\)/, "")
            split_at = match($0, /  +/) ? RSTART : length($0) + 1
            print ".TP\n.B " substr($0, 1, split_at - 1)
            if (RSTART) print "\\&" substr($0, RSTART + RLENGTH)
            next
        }
        { print "\\&" $0 (/\.$/ ? "" : ".") }' verb="${1:-}"
}

{
    echo ".TH RIGSIGHT 1 \"\" \"$("$program" --version)\""
    printf '%s\n' '.SH NAME' 'rigsight \- a workbench for the sensors on a robot model' '.SH DESCRIPTION'
    "$program" --help | roff_of_help
    echo '.SH VERBS'
    for verb in $("$program" --help | awk '/^Verbs/ { on = 1; next } /^$/ { on = 0 } on { print $1 }'); do
        echo ".SS $verb"
        "$program" "$verb" --help | roff_of_help "$verb"
    done
    printf '%s\n' '.SH EXIT STATUS' '0 when done, 1 when the input is wrong or check found an error, and 2 for bad usage.' \
        '.SH SEE ALSO' 'The manual is in' '.I share/doc/rigsight' 'under the same prefix as the program.'
} | gzip -9n >"$2"
