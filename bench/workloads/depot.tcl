# Simulates a depot, with objects for the goods and coroutines for the customers.
set seed 7
proc draw {limit} {
    global seed
    set seed [expr {($seed * 1103515245 + 12345) % 2147483648}]
    expr {($seed >> 8) % $limit}
}

oo::class create Article {
    variable name stock price
    constructor {title cost} { set name $title; set stock 20; set price $cost }
    method take {count} {
        if {$count > $stock} { throw {DEPOT SHORT} "$name: $stock left" }
        incr stock -$count
        expr {$count * $price}
    }
    method refill {{count 25}} { incr stock $count }
    method describe {} { format "%-10s %4d at %7.2f" $name $stock $price }
}
oo::class create Bulk {
    superclass Article
    method take {count} { expr {[next $count] * (1 - min(0.3, sqrt($count) / 20))} }
}

namespace eval ledger {
    variable entries {}
    proc add {args} { variable entries; lappend entries $args }
    proc largest {count} {
        variable entries
        lrange [lsort -real -decreasing -index end $entries] 0 $count-1
    }
    namespace export *
    namespace ensemble create
}

proc repeat {name count body} {
    upvar 1 $name index
    for {set index 0} {$index < $count} {incr index} { uplevel 1 $body }
}

proc customer {name articles} {
    while 1 {
        yield
        set article [lindex $articles [draw [llength $articles]]]
        try {
            ledger add $name [$article take [expr {1 + [draw 9]}]]
        } trap {DEPOT SHORT} message {
            puts "$name waits for $message"
            $article refill
        }
    }
}

set rounds [lindex $argv 0]
repeat i 30 { lappend articles [[expr {$i % 3 ? "Article" : "Bulk"}] new part$i [expr {[draw 9000] / 100.0}]] }
repeat i 8 { coroutine buyer$i customer buyer$i $articles }
trace add variable day write {apply {args { if {$::day % 50 == 0} { puts "day $::day" } }}}
repeat day $rounds { repeat i 4 { buyer[draw 8] } }
puts [join [lmap article $articles { $article describe }] \n]
puts [ledger largest 20]

# Interest in exact arithmetic, and a price formula that is compiled anew each time.
set capital 1
repeat year $rounds {
    set capital [expr {$capital * (100 + [draw 9]) + 7 ** ($year % 40)}]
    eval "proc tariff {x} { foreach step {1 2 [draw 9]} { if {\$x > [draw 50]} { set x \[expr {\$x / 2 + \$step}\] } }; return \$x }"
    if {$year % 10 == 0} { puts "[tariff $year] [expr {isqrt($capital) % 10 ** 30}]" }
}
puts [clock format 1000000000 -gmt 1 -format {%A %d %B %Y}]
