"""The reader's numbers that are fitted to data, which `python -m tools.accuracy.fit` writes.

Gains and costs are in log odds. The fit changes these objects in place, and nothing else may.
Those of `tracking` and `learning` are in the same file, and each has a `fitted` module for them.
"""

import json
from dataclasses import asdict, dataclass
from functools import reduce
from operator import getitem
from typing import TYPE_CHECKING, NewType, TypeVar

from vision.nets import WEIGHTS

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FITTED_FILE = WEIGHTS / "fitted.json"

# How alike two pictures are. What matters is how far it is below 1, so the fit steps that.
Correlation = NewType("Correlation", float)
Group = TypeVar("Group", bound="DataclassInstance")


@dataclass(eq=False)
class Calibration:
    """What turns one pair of nets' outputs into chances that can be believed.

    Attributes:
        classifier: The weight of the classifier's logit.
        detector: The weight of the detector's logit.
        threshold: The weighted sum of those two at which a piece is as likely as not.
        vagueness_cost: For reading as no face clearly, as clutter tends to.
        last_face_cost: For reading as a joker or a die with no pips, as clutter also does.
        sharpening: The power to which the faces' chances are raised. Training dwells on hard
            pieces, which leaves the classifier less confident than it should be.
    """

    classifier: float
    detector: float
    threshold: float
    vagueness_cost: float
    last_face_cost: float
    sharpening: float


@dataclass(eq=False)
class SearchLimits:
    """Where and how often the nets look at one kind of piece. Distances are in its sizes.

    Attributes:
        min_logit: The detector's least logit for a detection.
        strong_logit: A detection with this is classified whatever its size.
        max_log_size: A weaker one is, only if its log size is this near to the usual.
        retry_logit: An index with less gets no second try, and a die no search round it.
        hopeless_logit: A detection is dropped when the two nets' logits add up to no more.
        off_centre: One that the classifier moves further than this is read again there.
        off_centre_per_logit: Once some pieces are known, it must also be moved this far for each
            unit by which the two nets' logits add up to less than 0.
        one_look_logit, one_look_doubt: A first look needs no other views if it reaches the first,
            and leaves other faces less chance than the second.
        settled_doubt: With less than this after the first few views, it is spared the rest.
        duplicate_distance: Detections that are nearer than this are one.
        known_distance: One this near to a confident sighting is that again, or a die's side.
        overlap_distance: Sightings that are nearer than this are one piece, or its pip or side.
        small_pixels: Pieces that seem smaller are sought again at twice the scale. The detector
            reports anything under its range as being just inside it.
        max_size_spread: Coarser scales are skipped if many pieces' log sizes lie within this.
    """

    min_logit: float
    strong_logit: float
    max_log_size: float
    retry_logit: float
    hopeless_logit: float
    off_centre: float
    off_centre_per_logit: float
    one_look_logit: float
    one_look_doubt: float
    settled_doubt: float
    duplicate_distance: float
    known_distance: float
    overlap_distance: float
    small_pixels: float
    max_size_spread: float


@dataclass(eq=False)
class Widening:
    """When an index that a steep view may have narrowed is read again, wider.

    Attributes:
        stretch: How many times as wide it is made.
        min_doubt: It is tried if the usual views leave other labels this chance.
        max_paleness: A paler index is not, since the light explains its doubt.
        min_gain: It is believed if the classifier's logit rises by this.
    """

    stretch: float
    min_doubt: float
    max_paleness: float
    min_gain: float


@dataclass(eq=False)
class CloseUpLimits:
    """When the close-up net is asked about an index, and when it is believed.

    Attributes:
        suspect_chance: It is asked if the classifier gives an unknown letter or suit this much.
        odd_letter_logit, odd_suit_logit: With this from it, as the mean of a card's corners, the
            card is a question.
        trace: Short of that, the chance of an unknown letter at a logit of 0.
    """

    suspect_chance: float
    odd_letter_logit: float
    odd_suit_logit: float
    trace: float


@dataclass(eq=False)
class Counting:
    """What a known count says of one kind of piece.

    Attributes:
        surplus_presence: A candidate beyond the count is a doubt if it passes this.
        odds_if_right: What each piece's odds are multiplied by when the count comes out right.
            A count that is one too high must not turn clutter into a sure piece.
    """

    surplus_presence: float
    odds_if_right: float


@dataclass(eq=False)
class CardContext:
    """How much the light, and the other cards on the table, say about one card.

    Attributes:
        max_log_size: How far perspective can take an index from the usual log size.
        odd_size_cost: For each unit of log size beyond that.
        joker_log_size: How much further a joker's may be, being letters or an emblem.
        free_place_gain: For a faint index that lies where a fan lacks a card.
        in_line_gain: For one that is only in line with a fan.
        max_suit_shift: The most that a suit gains from being printed less clearly than its rival.
        certain_log_odds: Past this the classifier is simply certain of a suit, and more says
            nothing of its shape.
        extra_copy_cost: For a card whose every copy in the decks is already on the table.
        crowded_distance: In index heights. Such a card this near to another may be half covered.
        read_doubt: With less doubt than this, a label counts as read when the deck is checked.
        out_of_place_cost: For a letter or a suit that the other cards say the deck does not print.
        court_weight: The weight of the court net's logit, against a label that does not go with
            a card's picture or pips.
        picture_logit: With this from the court net at any corner, an ace or an 8 is a question.
        suspect_letter_chance: So it is if an unknown letter has this chance, once any sign of
            pips has been set against it.
        paleness_cost: How fast a label's lead over its look-alikes shrinks as its ink pales.
        paleness_gain: For a card whose ink has faded to nothing.
        washed_out_paleness: A card with a paler corner may lie among some that vanished.
        unknown_letter_power: The power to which the chance of an unknown letter is raised.
        stray_chance: The chance of a letter from outside its deck's alphabet. It keeps one card
            from ruling any alphabet out.
        least_letter_weight: The share of its odds that a letter keeps when the other cards speak
            against it, so that a clear one stands.
        unknown_suit_weight: The same for an unknown suit, where the others show one like it.
        distrust: What the odds against each card are multiplied by, if no deck could hold them.
        min_possible_chance: A corner that gives a label less than this has ruled it out.
    """

    max_log_size: float
    odd_size_cost: float
    joker_log_size: float
    free_place_gain: float
    in_line_gain: float
    max_suit_shift: float
    certain_log_odds: float
    extra_copy_cost: float
    crowded_distance: float
    read_doubt: float
    out_of_place_cost: float
    court_weight: float
    picture_logit: float
    suspect_letter_chance: float
    paleness_cost: float
    paleness_gain: float
    washed_out_paleness: float
    unknown_letter_power: float
    stray_chance: float
    least_letter_weight: float
    unknown_suit_weight: float
    distrust: float
    min_possible_chance: float


@dataclass(eq=False)
class FanLimits:
    """When two indices stand in line in a fan. Distances are in index heights.

    Attributes:
        min_spacing: Indices that are closer are not neighbours, but the same index.
        max_spacing: How far apart they may be sideways.
        max_stagger: How far one may be above or below the other.
        max_twist: How far they may be from parallel, in radians.
        same_card_steps: Nearer to an index than this share of the fan's step is on its card.
    """

    min_spacing: float
    max_spacing: float
    max_stagger: float
    max_twist: float
    same_card_steps: float


@dataclass(eq=False)
class CornerLimits:
    """When indices are corners of one card. Distances are in index heights.

    Attributes:
        min_width, max_width, min_length, max_length: A card's size from index to index. From a
            jumbo index to a small one, it varies over fourfold.
        width_to_length: The usual ratio of those two.
        max_twist: How far two indices may be from parallel, in radians.
        max_size_mismatch: How far their log sizes may differ.
        max_slope: How far down the second index of one end may lie, for each unit across.
        max_slant: How far across an index of the other end may lie, for each unit down.
        min_diagonal_slant: With less slant than this, the two share a long edge.
        max_edge_slant: With less than this, a misread index is at the other end of a long edge.
        fan_spacing: Two left corners that are nearer than this are neighbours in a fan.
        edge_misfit: What two corners lose by sharing an edge, since few decks print all four.
        min_agreement: The least chance that two corners show one face.
        max_misfit: The misfit allowed to corners that hardly agree.
        agreement_misfit: How much more is allowed to those that agree fully.
        min_index_distance, max_detour: An index is between two others if it is this far from
            both, and the way by it is longer by no more than this share.
        midpoint_tolerance: Two diagonals cross if their midpoints are within this share of the
            shorter one's length.
        misread_tolerance: The same, where the corners do not read alike.
        min_radius, max_radius: How far from a skewed card's centre a corner may lie, in shares of
            half its diagonal.
        max_covered_radius: The same for an index that cannot be read.
        max_skewed_length, max_skewed_twist: The limits for a card that may be seen from a steep
            angle, or have tiny indices.
        pip_logit: A sighting this faint, on a card that has a confident corner, is one of its pips.
        faint_weight: What a corner that may not be there still counts for.
        dependence: How far corners fall short of independent witnesses, from 0 to 1.
    """

    min_width: float
    max_width: float
    min_length: float
    max_length: float
    width_to_length: float
    max_twist: float
    max_size_mismatch: float
    max_slope: float
    max_slant: float
    min_diagonal_slant: float
    max_edge_slant: float
    fan_spacing: float
    edge_misfit: float
    min_agreement: float
    max_misfit: float
    agreement_misfit: float
    min_index_distance: float
    max_detour: float
    midpoint_tolerance: float
    misread_tolerance: float
    min_radius: float
    max_radius: float
    max_covered_radius: float
    max_skewed_length: float
    max_skewed_twist: float
    pip_logit: float
    faint_weight: float
    dependence: float


@dataclass(eq=False)
class DiceContext:
    """How much the confident dice say about a faint one, and doubtful faces about each other.

    Attributes:
        max_log_size: How far perspective can take a die from the usual log size.
        odd_size_cost: For each unit of log size beyond that.
        base_gain: For there being confident dice at all.
        colour_cost: For each doubling of the distance to the nearest of their colours.
        min_colour_distance: What is added to each such distance, for the camera's noise.
        brightness_ignored: The share of a difference in brightness that such a distance leaves
            out, since light varies across a table more than hue does.
        variety_gain: For each doubling of the distance between their own colours.
        low_contrast_cost: For each unit of log contrast below the lowest of theirs.
        size_mismatch_cost, max_size_mismatch: For each unit of log size from their median, up to
            so many.
        group_gain, group_distance: For lying within so many sides of one, since dice are thrown
            in groups.
        overlap_cost, overlap_distance: For each side by which it is nearer than this to one, whose
            side face it may be.
        max_cost: The most that being unlike them costs, since some sets are mixed.
        max_power: The power to which a face's chances are raised when all other dice are clear.
        caution: How fast that power falls with the share of the others that are doubtful.
        clear_doubt: A die whose other faces have more chance than this is doubtful.
        prior_doubtful, prior_dice: Before its dice are seen, a table is taken to have so many
            doubtful dice among so many.
        washed_out_paleness: A die that is paler may lie among some that vanished.
    """

    max_log_size: float
    odd_size_cost: float
    base_gain: float
    colour_cost: float
    min_colour_distance: float
    brightness_ignored: float
    variety_gain: float
    low_contrast_cost: float
    size_mismatch_cost: float
    max_size_mismatch: float
    group_gain: float
    group_distance: float
    overlap_cost: float
    overlap_distance: float
    max_cost: float
    max_power: float
    caution: float
    clear_doubt: float
    prior_doubtful: float
    prior_dice: float
    washed_out_paleness: float


@dataclass(eq=False)
class CockedLimits:
    """How far a flat die's lean may be from the one that its neighbours predict.

    Attributes:
        max_error: For a die that stands alone.
        max_error_if_touching, touching_distance: For one within so many sides of another. Dice
            that touch hide each other's sides, and then every lean is a guess.
        min_error_ratio: A cocked die's error is also this many times the others' median.
        plain_tilt_ratio, near_tilt_ratio: If all views but one show the first times the limit,
            that one need show only the second times it.
    """

    max_error: float
    max_error_if_touching: float
    touching_distance: float
    min_error_ratio: float
    plain_tilt_ratio: float
    near_tilt_ratio: float


@dataclass(eq=False)
class LowView:
    """When a photo of dice is from low down. Elevations are in degrees, and leans are sines.

    Attributes:
        low_elevation: Under this the low nets read better.
        either_elevation: Down to this the usual nets can read too, and stay if they read more.
        lowest_elevation: Under this no reading is trusted. It leaves room for the scout's error
            in a photo from 30 degrees.
        scout_margin: Just under `low_elevation` the leans still tell, so there the scout cannot
            overrule them.
        low_lean: Only a slanted camera makes most dice lean more than this.
        side_lean, side_lean_of_several: Faces that lean so much further than tops could are
            sides. Dice lie at any angle, so among several some side leans much further.
        min_squareness: How upright the edges of sides are, from -1 to 1.
        side_lean_if_upright, upright_squareness: For one or two confident faces, this slighter lean
            will do if they are this upright. The further they lean, the less upright they need be.
        plain_side_lean: One or two faces that lean this much are sides, however their edges lie.
    """

    low_elevation: float
    either_elevation: float
    lowest_elevation: float
    scout_margin: float
    low_lean: float
    side_lean: float
    side_lean_of_several: float
    min_squareness: float
    side_lean_if_upright: float
    upright_squareness: Correlation
    plain_side_lean: float


@dataclass(eq=False)
class LookalikeVote:
    """How a picture's sightings vote on whether they are dominoes or chips.

    Attributes:
        suspicious_logit: There is no vote unless the scout gives some sighting this much.
        weight, prior_against: The vote is the voters' mean logit times the first, less the second.
        few_voters_cost: A mean of few says little, so the vote loses this over their number.
        most_for: The most that the vote counts for any one sighting being a lookalike.
        against_among_dice: What it counts against that. Two dice that touch look much like a
            domino, so among dice it takes a very plain one.
        against_among_plain_dice: The same, where others show that this set looks like dice.
        plain_logit: With this from the scout, only a count can confirm it, even among dice.
        plain_die_logit: With less it is plainly a die, and a count can confirm it even among chips.
        sharpening: Training dwells on hard cases, which leaves the scout less confident than it
            should be, so its logits are multiplied by this.
    """

    suspicious_logit: float
    weight: float
    prior_against: float
    few_voters_cost: float
    most_for: float
    against_among_dice: float
    against_among_plain_dice: float
    plain_logit: float
    plain_die_logit: float
    sharpening: float


_saved = json.loads(FITTED_FILE.read_bytes())
# Each group that has been loaded, with its part of `_saved`.
_groups: list[tuple["DataclassInstance", dict[str, float]]] = []


def load_fitted(group: type[Group], *keys: str) -> Group:
    """The group of numbers that stands under these keys in the file."""
    section = reduce(getitem, keys, _saved)
    numbers = group(**section)
    _groups.append((numbers, section))
    return numbers


def save_fitted() -> None:
    """Write the numbers as they now stand."""
    for numbers, section in _groups:
        section.update(asdict(numbers))
    FITTED_FILE.write_text(json.dumps(_saved, indent=2) + "\n", encoding="utf-8")


# By `Kind.nets`.
CALIBRATIONS = {
    nets: load_fitted(Calibration, "calibrations", nets) for nets in _saved["calibrations"]
}
# By `Kind.name`.
SEARCH_LIMITS = {kind: load_fitted(SearchLimits, "search", kind) for kind in _saved["search"]}
COUNTING = {kind: load_fitted(Counting, "counting", kind) for kind in _saved["counting"]}
WIDENING = load_fitted(Widening, "widening")
CLOSE_UP = load_fitted(CloseUpLimits, "close-up")
CARD_CONTEXT = load_fitted(CardContext, "card context")
FANS = load_fitted(FanLimits, "fans")
CORNERS = load_fitted(CornerLimits, "corners")
DICE_CONTEXT = load_fitted(DiceContext, "dice context")
COCKED = load_fitted(CockedLimits, "cocked")
LOW_VIEW = load_fitted(LowView, "low view")
LOOKALIKES = load_fitted(LookalikeVote, "lookalikes")
