#!/bin/sh
# Plays the whole study into study.db, and packs it into this folder. Run it again to resume.
set -eu
here=$(dirname "$0")

rate() {
    kingsley rate --db study.db --first-seed 10000001 "$@"
}

rate --deals 250000 --player solver --player casual --player greedy
rate --deals 20000 --player expert
rate --deals 250000 --max-nodes 16000000

for pair in acey-and-kingsley/pysol acey-and-kingsley/pysol-manual \
    aces-and-kings/written aces-and-kings/pysol aces-and-kings/pysol-manual \
    racing-aces/pysol racing-aces/pysol-manual \
    deuces-and-queens/pysol deuces-and-queens/pysol-manual; do
    set -- --game "${pair%/*}" --rules "${pair#*/}"
    rate "$@" --deals 20000 --player casual --player greedy
    rate "$@" --deals 2000 --player expert --player solver
    rate "$@" --deals 2000 --max-nodes 16000000
done

python "$here/../study.py" study.db
