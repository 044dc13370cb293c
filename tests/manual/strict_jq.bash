# jq takes a missing field as null and an unmatched value as false, so a stale filter can still
# print what its page promises. This jq complains of any field, or compared string, that is not in
# its input, and a complaint fails the page.
jq() {
    if [[ $1 == -n ]]; then
        command jq "$@"
        return
    fi
    local input
    input=$(cat)
    command jq --slurp --raw-output --arg filter "$*" '
        ([$filter | scan("\\.([a-z_]\\w*)")[]] - [.. | objects | keys[]])
        + ([$filter | scan("[=!]= *\"[^\"]*\"|IN\\([^)]*\\)") | scan("\"([^\"]*)\"")[]] - [.. | strings])
        | .[] | "Nothing in the input of jq is called \(.)."
    ' <<< "$input" >&2
    command jq "$@" <<< "$input"
}
