# Takes out what differs between machines, and between launches.
s,/[^ "'=:]*/share/,{share}/,g
s,/[^ "'=:]*/pair-[0-9]+-(baseline|profiled),{dir},g
s,/proc/[0-9]+/fd/[0-9]+,{plain_dir},g
s,/[^ "'=:]*/bin/java ,java ,g
s,"jdk_home":"[^"]*","jdk_home":"",g
s,(port=|Server )[0-9]+,\1{port},g
