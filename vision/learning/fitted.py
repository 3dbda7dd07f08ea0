"""The numbers of learning that are fitted to rendered sets, as `vision.fitted` describes."""

from dataclasses import dataclass

from vision.fitted import Correlation, load_fitted
from vision.learning.sets import Part


@dataclass(eq=False)
class LookLimits:
    """Which looks are worth comparing, and how far one may be bent to fit another.

    Attributes:
        hopeless: A start that correlates less never ends as a match, and is not refined.
        most_stretch: By how much a look may be stretched or shrunk in any direction.
        least_contrast, widest_edge: A sharp look has so many levels between print and ground, and
            crosses them within so many pixels.
        max_size_ratio: How far a faint piece may be from the size of the others.
    """

    hopeless: float
    most_stretch: float
    least_contrast: float
    widest_edge: float
    max_size_ratio: float


@dataclass(eq=False)
class LikenessLimits:
    """What the likeness of two looks means, for one part. All suit signs are blobs, and much alike.

    Attributes:
        alike: They show the same thing.
        suspect: They may, which is enough to raise a question.
        margin: The best meaning must lead every other by this much.
        one_group: They are put in one group for the host to name. A wrong group teaches a wrong
            meaning, and two groups for one meaning only cost a tap.
    """

    alike: Correlation
    suspect: Correlation
    margin: float
    one_group: Correlation


@dataclass(eq=False)
class SignLimits:
    """How a die's sign is told from pips.

    Attributes:
        like_pips: A top face that is this like one of the six is taken to show pips.
        pips_slack: A die's own window takes in some of its edges, which the drawn faces lack.
        lead_over_pips: A die that is somewhat like pips must be this much more like an example.
        like_a_true_six: Nine or ten suit signs are read as a 6, but are less like one than this.
        alike_among_pips: Dice with pips seldom have more than one sign, so among them this is
            enough, which allows for marbling and glare.
        unlike: A sign that is less like every other is something else, such as a thumb on a die.
        side_distance: What is fewer sizes from a likelier die may be that die's own side.
    """

    like_pips: Correlation
    pips_slack: float
    lead_over_pips: float
    like_a_true_six: Correlation
    alike_among_pips: Correlation
    unlike: Correlation
    side_distance: float


LOOKS = load_fitted(LookLimits, "looks")
LIKENESS = {part: load_fitted(LikenessLimits, "likeness", part.value) for part in Part}
SIGNS = load_fitted(SignLimits, "signs")
