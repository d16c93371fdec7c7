#!/usr/bin/env bash
# The manual. The guides are run, with short windows; every other example is parsed or loaded.
# shellcheck source=tests/lib/installed.sh
source "$(dirname "$0")/../lib/installed.sh"

for page in commands lua; do
    check "docs/$page.md is what tare manual $page prints" diff "$root/docs/$page.md" <("$tare" manual $page)
done
check "editors get every key" diff "$root/harness/script/lua/tare/requests.d.lua" <("$tare" manual annotations)

cat >keys.lua <<'LUA'
require "tare".test("keys", function(t)
  local page = require "tare.reference".lua()
  for heading, module in pairs { ["tare.overhead"] = "request", ["t:launch"] = "test.launch" } do
    local section, keys = (page .. "## "):match("## Keys of " .. heading .. "(.-)## "), require("tare." .. module).KEYS
    for _, key in ipairs(keys) do
      t:expect(section:find("\n| `" .. key .. "` |", 1, true), key .. " is missing")
    end
    t:expect(select(2, section:gsub("\n| `", "")) == #keys, heading .. " has a key too many")
  end
end)
LUA
run run keys.lua
check "the reference has every key, and no other" exits 0

# blocks LANGUAGE PAGE
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}

commands_parse() (
    # shellcheck disable=SC2317 # the examples call it
    tare() {
        local words=()
        while (($#)) && [[ $1 != -- ]]; do
            words+=("$1")
            shift
        done
        "$tare" "${words[@]}" --help >/dev/null
    }
    while IFS= read -r line; do
        eval "$line" || exit 1
    done < <(blocks sh "$1" | sed -z 's/\\\n//g' | sed -n '/^tare /{s/ [|>].*//;p}')
)

links_lead_somewhere() {
    local link file
    while read -r link; do
        file=${1%/*}/${link%%#*}
        [[ $link != \#* ]] || file=$1
        [[ -e $file ]] || { echo "no file for $link"; return 1; }
        [[ $link != *#* ]] || sed -n 's/^#\+ //p' "$file" | tr 'A-Z ' 'a-z-' | tr -d ':.,`' |
            grep -qx -- "${link#*#}" || { echo "no heading for $link"; return 1; }
    done < <(grep -oP '\]\(\K(?!https?:)[^) ]+' "$1")
}

for page in "$root"/{README.md,docs/*.md}; do
    check "${page##*/}: its commands parse" commands_parse "$page"
    check "${page##*/}: its links lead somewhere" links_lead_somewhere "$page"
    grep -q '^```lua' "$page" || continue
    { echo 'local tare = require "tare"'; blocks lua "$page" | sed 's/^local tare = .*//'; } >example.lua
    run run example.lua --dry-run
    if grep -q 'JDK .* was not found' err; then
        skip "${page##*/}: its Lua loads" "a JDK that it names is not installed"
    else
        check "${page##*/}: its Lua loads" exits 0
    fi
done

# machine.t runs the kernels, which take a minute. Here they are missing, as without Google Benchmark.
install_in installed
rm -f "$installed/lib/tare/share/tare-kernel"
mkdir bin
cat >bin/tare <<SCRIPT
#!/usr/bin/env bash
case \$1 in
overhead | run | versus) shorter=(${briefly[*]}) ;;
calibrate) shorter=(${briefly[*]:0:4} --window 50ms --repeats 2 --dose 0) ;;
machine) shorter=(--pairs 2) ;;
replay) shorter=(--max-time 5s) ;;
*) exec "$tare" "\$@" ;;
esac
words=()
for ((at = 2; at <= \$#; at++)); do
    case \${!at} in
    --pairs | --warmup) ((at++)) ;;
    --) words+=("\${@:at}") && break ;;
    *) words+=("\${!at}") ;;
    esac
done
# A command that is timed whole has no warm-up and no window.
[[ \$* != *old.jar* ]] || shorter=(--pairs 2)
# Whether a budget holds is a timing, and no test's business.
"$tare" "\$1" "\${shorter[@]}" "\${words[@]}" || [[ \$? == [14] ]]
SCRIPT
chmod +x bin/tare
# The reader's own programs.
mkdir own
javac -d classes "$root"/tests/{own/Known,benchmarks/Labour}.java
jar cfe own/shop.jar Known -C classes .
jar cfe own/old.jar Labour -C classes .
cp own/old.jar own/new.jar
cp "$root/build/tests/overhead/puppet.jar" own/agent.jar
for page in "$root"/docs/{tutorial,guide-*}.md; do
    cp -r own "${page##*/}"
    chmod 777 "${page##*/}"
    blocks sh "$page" >guide.sh
    (cd "${page##*/}" && PATH=$scratch/bin:$PATH bash -ex ../guide.sh) >out 2>err
    status=$?
    check "${page##*/} can be followed" exits 0
    cat out >>followed
done
check "Google Benchmark is named where it is wanted" grep -q "built without Google Benchmark" followed

done_testing
