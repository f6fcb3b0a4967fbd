#!/usr/bin/env bash
# Usage: relearn.sh DATA. Learns the bundled games again. DATA holds seahorse/, mrrescue/ and whichwayisup/.
set -euo pipefail

data=$1
here=$(cd "$(dirname "$0")" && pwd)
triptych=${TRIPTYCH:-$here/../../run}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# bundle FOLDER FILE NAME CREDIT OLD=NEW...
bundle() {
    local renames=("${@:5}")
    "$triptych" game learn "$data/$1"/*.mkv --sprites "$data/$1/sprites" --name "$3" \
        --credit "Learned from footage of $4. The pictures are stand-ins." -o "$scratch/$2.game"
    "$triptych" game export "$scratch/$2.game" --stand-in "${renames[@]/#/--rename=}" -o "$here/$2.game"
}

"$triptych" game learn "$here/sample/platformer.mkv" --sprites "$here/sample/platformer.sprites" --name Platformer \
    --credit "Learned from the bundled clip of Triptych's own platformer." -o "$scratch/platformer.game"
"$triptych" game export "$scratch/platformer.game" --rename Solid=Ground --rename Slope=Upslope --rename "Slope down=Downslope" --rename "One way=Ledge" \
    --rename Hazard=Spikes --rename "Moving platform=Lift" --rename Exit=Flag --rename "Growth=Power-up" \
    -o "$here/platformer.game"
zip -qd "$here/platformer.game" "lesson/*" # It names the clip by its path.

bundle seahorse seahorse Seahorse "Barbie Seahorse Adventures, © 2007 The Olde Battleaxe & Friends (GPL-2)" \
    Splayer=Seahorse "Captured generic=Trapped foe" Platform=Raft Fireguy=Flame Brobo=Robot \
    "Yellow pickup=Coin" "Green pickup=Fruit" "Red pickup=Berry" "Yellow ground=Block" "Maroon ground=Rock" \
    "Teal ground=Stone" "Green platform=Grass" "Maroon platform=Ledge" "Teal platform=Shelf" \
    "Yellow platform=Embers" "Maroon scenery=Cave wall" "Yellow scenery=Sand" "Blue scenery=Blue block" \
    "Red scenery=Exit sign"

bundle mrrescue mr-rescue "Mr. Rescue" "Mr. Rescue, © 2013-2016 Tangram Games (art CC BY-SA 3.0)" \
    Player=Rescuer "Enemy normal=Imp" Human=Resident "Human 2=Neighbour" "Human 3=Guest" \
    "Human 4=Lodger" "Brown ground=Floor" "Red ground=Wall" "White ladder=Ladder" "White ladder 2=Hatch" \
    "Fire wall=Fire" "Fire floor=Cinders" "Fire wall 2=Glow" \
    Item=Coolant "Grey ground=Counter" "White ground=Appliance" "Grey platform=Basin" "Grey platform 2=Shelf" \
    "White scenery=Wallpaper" "White scenery 2=Picture" "White scenery 3=Armchair" \
    "Red scenery=Plaster" "Orange scenery=Bookshelf" "Orange scenery 2=Paintwork" "Brown scenery=Doorway" \
    "Brown scenery 2=Cabinet" "Grey scenery=Skirting"

bundle whichwayisup which-way-is-up "Which Way Is Up" "Which Way Is Up?, © 2007 Olli Etuaho (content CC BY 3.0)" \
    "Spider 2=Crawler" Energy=Spark Brown=Lever "Green spikes=Spikes" "Brown spikes=Thorns" \
    "Brown wall=Brick" "Green wall=Cobbles" "Brown bars=Bars" "Brown key=Key" "Brown power=Crystal"
