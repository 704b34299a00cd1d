# For a script of checks. Each is a function that prints what breaks its rule, so it passes by succeeding in
# silence.

passed=0
failed=0

check() {
    local found
    if found=$("$1" 2>&1) && [ -z "$found" ]; then
        echo "ok    ${1//_/ }"
        passed=$((passed + 1))
    else
        echo "FAIL  ${1//_/ }"
        echo "      ${found//$'\n'/$'\n'      }"
        failed=$((failed + 1))
    fi
}

# Like grep, but finding nothing is no failure.
matches() {
    grep "$@" || [ $? = 1 ]
}

conclude() {
    echo "$1: $passed passed, $failed failed"
    [ "$failed" = 0 ]
}
