# Refills paragraphs, and lists where the rarer words occur.
BEGIN { RS = ""; FS = "[^[:alnum:]]+" }
{
    line = ""
    for (i = 1; i <= NF; i++) {
        word = tolower($i)
        if (length(word) > 5)
            places[word][NR]++
        if (length(line) + length(word) > 60) { print line; line = "" }
        line = line (line == "" ? "" : " ") (word ~ /^[0-9]+$/ ? sprintf("%x", word + 0) : $i)
    }
    print gensub(/([a-z]+)ing/, "\\1ed", "g", line)
}
END {
    count = asorti(places, words)
    for (i = 1; i <= count; i++) {
        list = ""
        for (paragraph in places[words[i]]) list = list " " paragraph
        if (index(list, " 1")) print words[i] ":" list
    }
}
