# Turns simple Markdown into HTML.
/^```/,/^```/{
    s/&/\&amp;/g
    s/</\&lt;/g
    b
}
s/^## \(.*\)/<h2>\1<\/h2>/
s/^ *[-*] /<li>/
t
/^$/d
:join
$!N
/\n$/!{
    s/\n/ /
    t join
}
s/\*\*\([^*]*\)\*\*/<b>\1<\/b>/g
s/`\([^`]*\)`/<code>\U\1\E<\/code>/g
s/\[\([^]]*\)\](\([^)]*\))/<a href="\2">\1<\/a>/g
i\
<p>
