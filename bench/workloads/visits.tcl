# Summarises a web server's log, and indexes a text.
lassign $argv logName proseName

set log [open $logName]
while {[gets $log line] >= 0} {
    if {![regexp {^(\S+) - (\w+) \[([^\]]+)\] "(GET|POST|DELETE) ([^"?]*)(?:\?(.*))?" (\d{3}) (\d+)} \
            $line -> address user stamp method path query status size]} continue
    scan $address %d.%d.%d.%d a b c d
    binary scan [binary format c4 [list $a $b $c 0]] Iu network
    incr traffic([format %08x $network]) $size
    dict lappend visits $user [file rootname [file tail $path]]
    switch -glob -- $status {
        2* { dict incr outcomes served }
        3* { dict incr outcomes moved }
        default { dict incr outcomes "$method failed" }
    }
    if {$query ne ""} {
        set fields [split $query &=]
        puts [subst {[string totitle $user] asked for [dict get $fields q] on [string range $stamp 0 9]}]
    }
}
close $log
foreach {network bytes} [lsort -stride 2 -index 0 [array get traffic]] {
    puts [format "%s %10.2f kB" $network [expr {$bytes / 1024.0}]]
}
dict for {user pages} $visits { puts "$user: [join [lsort -dictionary -unique $pages] {, }]" }
puts $outcomes

set file [open $proseName]
fconfigure $file -encoding utf-8 -translation auto
set text [read $file]
close $file
set number 0
foreach line [split $text \n] {
    incr number
    foreach word [regexp -all -inline -nocase {\m[a-z]{4,}\M} $line] {
        lappend places([string tolower $word]) $number
    }
    puts [regsub -all {(\w+)ing\M} [string map {\" &quot; , {}} [string trimright $line .]] {<\1>}]
}
set words [lsort [array names places]]
foreach word $words {
    set mirrored [lsearch -sorted $words [string reverse $word]]
    puts [list $word [lrange $places($word) 0 4] $mirrored [string first e $word]]
}
puts [binary encode base64 -maxlen 72 [encoding convertto utf-8 $text]]
