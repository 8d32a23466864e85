# Reads lines of `NAME NANOSECONDS HAPPENINGS TOTAL`, and prints each name's least time against Rust's.
NR == 1 { outcome = $3 " " $4 }
NF != 4 || $3 " " $4 != outcome { print "another outcome than " outcome ": " $0; failed = 1 }
!($1 in least) || $2 < least[$1] { least[$1] = $2 }
END {
    if (failed) exit 1
    for (name in least) printf "%s %6.1f ns an agent, %.2f times Rust\n", name, least[name], least[name] / least["Rust"]
}
