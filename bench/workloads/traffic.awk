# Summarises a web server's log.
{
    split($1, address, ".")
    network = address[1] "." address[2] "." address[3]
    bytes[network] += $8
    hits[substr($5, 2), $7]++
    if (match($6, /id=[0-9]+/))
        largest = max(largest, substr($6, RSTART + 3, RLENGTH - 3) + 0)
    gsub(/[<>]/, "", $NF)
}
$7 >= 400 && $6 ~ /\.html/ { printf "%-15s %s %5.1f kB %s\n", $1, toupper($3), $8 / 1024, $NF }
function max(a, b) { return a > b ? a : b }
END {
    PROCINFO["sorted_in"] = "@ind_str_asc"
    for (key in hits) { split(key, part, SUBSEP); print part[1], part[2], hits[key] }
    for (network in bytes) print network, int(sqrt(bytes[network]))
    print largest
}
