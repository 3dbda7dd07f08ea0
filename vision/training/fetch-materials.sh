#!/usr/bin/env bash
# Unpacks the fonts, pictures and card decks that training draws with, from Debian 12's packages.
# Installs nothing. Needs apt-get, dpkg and rsvg-convert (librsvg2-bin).
set -euo pipefail
mkdir -p "${1:?usage: fetch-materials.sh FOLDER}"
cd "$1"

unpack() {
  local folder=$1
  shift
  mkdir -p "$folder"
  for package in "$@"; do
    apt-get download -qq "$package"
    dpkg -x "$package"_*.deb "$folder/$package"
    rm "$package"_*.deb
  done
}

unpack fonts fonts-{urw-base35,dejavu-core,dejavu-extra,liberation2,freefont-ttf,roboto-slab} \
  fonts-{texgyre,linuxlibertine,oldstandard,sil-charis,crosextra-caladea,crosextra-carlito} \
  fonts-{open-sans,lato,paratype,vollkorn,league-spartan,quicksand,cabin,go,cmu,b612} \
  fonts-{yanone-kaffeesatz,century-catalogue,oxygen,play,clear-sans,adf-verana,adf-tribun} \
  fonts-{prociono,vlgothic,ipafont-mincho}
unpack textures mate-backgrounds colobot-common-textures ukui-wallpapers \
  lomiri-wallpapers-20.04 plasma-workspace-wallpapers extremetuxracer-data palapeli-data \
  supertuxkart-data
# Its JPEGs are wood, stone and leaves. The rest would crowd out every other background.
find textures/supertuxkart-data -type f ! -name '*.jpg' ! -name copyright -delete
unpack stamps tuxpaint-stamps-default
unpack signs fonts-symbola
unpack packages gnome-cards-data

draw_decks() {
  local folder=$1
  shift
  mkdir -p "$folder"
  for deck in "$@"; do
    rsvg-convert --width 2600 --background-color white --output "$folder/$deck.png" \
      "packages/gnome-cards-data/usr/share/aisleriot/cards/$deck.svgz"
  done
}

draw_decks decks anglo anglo_poker atlasnye bellot berlin dondorf gnomangelo guyenne-classic \
  neoclassical paris rheinland tigullio
# These are learnt from whole, indices and all. Each folder is named for its alphabet.
draw_decks whole-decks/english anglo_modern_4_color neoclassical_4_color tigullio
draw_decks whole-decks/french ancient_french
draw_decks whole-decks/german atlasnye_skat berlin rheinland
draw_decks whole-decks/russian Атласные

# Training never sees these: they are for scoring rendered reveals.
unpack held-out/fonts fonts-{cantarell,sil-andika,sil-doulos,sil-gentiumplus,junicode} \
  fonts-{hack,inconsolata,karla,manrope,adf-gillius,gfs-neohellenic}
unpack held-out/textures lomiri-wallpapers-16.04
draw_decks held-out/decks lattmann ornamental slavic_costumes
draw_decks held-out/whole-decks lattmann slavic_costumes tarocco swiss-xvii
