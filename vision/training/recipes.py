"""What each net learns from: its mix of empty, rendered and real scenes."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path

from numpy.random import Generator

from vision.cards.alphabets import ALPHABETS, FOREIGN_LETTERS
from vision.dice.scout import HIGHEST_ELEVATION
from vision.geometry import Array, resized
from vision.kinds import CARDS, DICE, Kind
from vision.labelled import labelled_photos
from vision.photos import load_photo
from vision.render.lookalikes import add_chips, add_dice_chips, add_dominoes
from vision.render.paint import pick
from vision.render.scene import Mark, Materials, Scene
from vision.training.card_scenes import CardScenes
from vision.training.cards_as_dice import RealCardScenes, add_cards
from vision.training.close_ups import CloseUp, OddIndexScenes, close_ups
from vision.training.courts import CardPatch, card_patches
from vision.training.dice_scenes import DiceScenes, LowDiceScenes, lookalike_scene
from vision.training.false_dice import FalseDice
from vision.training.letter_mix import LetterMix
from vision.training.materials import load_materials, printed_decks, stray_cards
from vision.training.novelty_courts import novelty_courts
from vision.training.real_scenes import ForeshortenedScenes, RealScenes
from vision.training.rendered_scenes import empty_table
from vision.training.reprinting import reprint_some, reprint_some_signs
from vision.training.scout import Place, places_in

_EMPTY_SHARE = 0.3
_LOOKALIKE_SHARE = 0.43
# Of the scenes of lookalikes.
_REAL_CARDS_SHARE = 0.19
# In degrees above the table. The scout must also know views that are too low to read.
_LOWEST_SCOUTED = 10
_GRAZING_DEGREES = (3, 20)
_GRAZING_SHARE = 0.25

SceneSource = Callable[[], Scene]


def _foreign_letters_of(alphabets: Collection[str]) -> set[str]:
    return {letter for name in alphabets for letter in ALPHABETS[name]} & set(FOREIGN_LETTERS)


@dataclass(frozen=True)
class Recipes:
    """The sources of training scenes for one run. Each method loads what its source needs.

    Attributes:
        data: The folder that holds photos/ and artwork/.
        materials: The folder that fetch-materials.sh filled.
        real_share: The share of scenes with pieces that are cut from real photos.
    """

    rng: Generator
    data: Path
    materials: Path
    real_share: float

    def cards(self, without: Collection[str] = ()) -> SceneSource:
        """Cards of every alphabet, but for the foreign letters of those named in `without`."""
        rng = self.rng
        materials = replace(self._materials(CARDS), foreign=True)
        mix = LetterMix(rng, materials, _foreign_letters_of(without))
        decks = printed_decks(self.materials, self.data / "artwork")
        retouch = partial(reprint_some, rng, materials, mix)
        real = RealScenes(rng, CARDS, self._photos, retouch)
        return self._mixed(materials, CardScenes(rng, materials, decks, mix), real)

    def card_patches(self) -> Callable[[], list[CardPatch]]:
        """Patches for the court net. No letter is reprinted, so each goes with its card."""
        rng = self.rng
        materials = replace(self._materials(CARDS), foreign=True)
        novelties = [novelty_courts(rng, materials) for _ in materials.courts * 2]
        materials = replace(materials, courts=materials.courts * 2 + novelties, ornament=0.6)
        decks = printed_decks(self.materials, self.data / "artwork")
        rendered = CardScenes(rng, materials, decks, LetterMix(rng, materials), artwork_share=0.25)
        real = RealScenes(rng, CARDS, self._photos)

        def any_patches() -> list[CardPatch]:
            return card_patches(rng, real() if rng.random() < self.real_share else rendered())

        return any_patches

    def close_ups(self, without: Collection[str] = ()) -> Callable[[], list[CloseUp]]:
        """Indices for the close-up net, many with an odd letter or sign. See `cards`."""
        rng = self.rng
        materials = replace(self._materials(CARDS), foreign=True)
        mix = LetterMix(rng, materials, _foreign_letters_of(without), near_misses=True)
        decks = printed_decks(self.materials, self.data / "artwork")
        rendered = OddIndexScenes(rng, materials, decks, mix)

        def retouch(scene: Scene) -> list[Mark]:
            marks = reprint_some(rng, materials, mix, scene)
            return reprint_some_signs(rng, materials, replace(scene, marks=marks))

        real = RealScenes(rng, CARDS, self._photos, retouch)

        def any_close_ups() -> list[CloseUp]:
            return close_ups(real() if rng.random() < self.real_share else rendered())

        return any_close_ups

    def dice(self) -> SceneSource:
        """Dice from above or at a mild slant."""
        materials = self._materials(DICE)
        real = RealScenes(self.rng, DICE, self._photos)
        return self._mixed(materials, DiceScenes(self.rng, materials), real)

    def low_dice(self) -> SceneSource:
        """Dice as a phone at a seat sees them."""
        materials = self._materials(DICE)
        slanted = RealScenes(self.rng, DICE, self._photos, oblique=True)
        squashed = ForeshortenedScenes(self.rng, DICE, self._photos, oblique=False)

        def real() -> Scene:
            return pick(self.rng, (slanted, squashed, squashed))()

        return self._mixed(materials, LowDiceScenes(self.rng, materials), real)

    def scouted_places(self) -> Callable[[], list[Place]]:
        """Places for the scout: dice from every height, dominoes, chips and cards."""
        rng = self.rng
        materials = self._materials(DICE)
        any_lookalikes = self._lookalikes(materials)
        any_dice_places = self._dice_places(materials)

        def any_places() -> list[Place]:
            if rng.random() < _LOOKALIKE_SHARE:
                return places_in(rng, any_lookalikes(), lookalikes=True, elevation=math.nan)
            return any_dice_places()

        return any_places

    def close_places(self) -> Callable[[], list[Place]]:
        """Places for the dice's close-up net. Its lookalikes are those that fool the reader."""
        rng = self.rng
        materials = self._materials(DICE)
        any_lookalikes = self._lookalikes(materials)
        any_dice_places = self._dice_places(materials)
        with_false_dice = FalseDice()

        def any_places() -> list[Place]:
            scene = with_false_dice(any_lookalikes())
            places = places_in(rng, scene, lookalikes=True, elevation=math.nan)
            # A scene of dice gives more places, so there are fewer of those.
            return places + any_dice_places() if rng.random() < 0.6 else places

        return any_places

    def _lookalikes(self, materials: Materials) -> SceneSource:
        rng = self.rng
        decks = printed_decks(self.materials, self.data / "artwork")
        lookalikes = [add_dominoes] * 4 + [add_chips, add_dice_chips]
        lookalikes.append(partial(add_cards, decks=decks))
        real_cards = RealCardScenes(rng, self._photos)

        def any_scene() -> Scene:
            if rng.random() < _REAL_CARDS_SHARE:
                return real_cards()
            return lookalike_scene(rng, materials, pick(rng, lookalikes))

        return any_scene

    def _dice_places(self, materials: Materials) -> Callable[[], list[Place]]:
        rng = self.rng
        from_above = DiceScenes(
            rng, materials, overhead_share=1, tidy_share=0.5, squared_share=0.35
        )
        from_a_seat = LowDiceScenes(rng, materials, _LOWEST_SCOUTED, highest=80, tidy_share=0.2)
        real_from_above = RealScenes(rng, DICE, self._photos, oblique=False)
        real_slanted = RealScenes(rng, DICE, self._photos, oblique=True)

        def any_places() -> list[Place]:
            if rng.random() < self.real_share:
                if rng.random() < 0.15:  # Their labels do not say how slanted they are.
                    return places_in(rng, real_slanted(), elevation=math.nan)
                return places_in(rng, real_from_above(), elevation=HIGHEST_ELEVATION)
            if rng.random() < _GRAZING_SHARE:
                degrees = rng.uniform(*_GRAZING_DEGREES)
                scene = from_a_seat.seen_from(degrees, most_dice=pick(rng, (3, 5, 8, 12)))
                return places_in(rng, scene, elevation=degrees)
            if rng.random() < 0.7:
                return places_in(rng, from_above(), elevation=HIGHEST_ELEVATION)
            return places_in(rng, from_a_seat())

        return any_places

    @property
    def _photos(self) -> Path:
        return self.data / "photos"

    def _mixed(self, materials: Materials, rendered: SceneSource, real: SceneSource) -> SceneSource:
        def any_scene() -> Scene:
            if self.rng.random() < _EMPTY_SHARE:
                return empty_table(self.rng, materials)
            return real() if self.rng.random() < self.real_share else rendered()

        return any_scene

    def _materials(self, kind: Kind) -> Materials:
        materials = load_materials(self.materials, self.data / "artwork")
        textures = materials.textures + self._real_backgrounds(kind)
        things = materials.things
        if kind is DICE:
            things = things + stray_cards(self.rng, materials)
        return replace(materials, textures=textures, things=things, reshaping=0.6)

    def _real_backgrounds(self, kind: Kind) -> list[Array]:
        """Photos of the other kind, which are real tables with none of this kind's pieces."""
        other_kind = DICE if kind is CARDS else CARDS
        every_second = labelled_photos(self._photos, other_kind.name, "train")[::2]
        backgrounds = []
        for photo, longest_side in zip(every_second, cycle((900, 260))):
            picture = load_photo(photo.path)
            backgrounds.append(resized(picture, min(1, longest_side / max(picture.shape))))
        return backgrounds
