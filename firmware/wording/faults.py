"""The words for what is wrong with the table, each with its cure."""

from engine.english import say
from engine.words import listed
from firmware.referee import faults
from firmware.referee.faults import SimpleFault
from firmware.reveal.readings import Obstacle

_SIMPLE = {
    SimpleFault.DISK_NEARLY_FULL: "The disk is nearly full.",
    SimpleFault.CLOCK_WRONG: "The clock is wrong, so history's times will be.",
    SimpleFault.CALIBRATION_LOST: "The set-up was lost. Run it again.",
    SimpleFault.SETS_LOST: "The learnt pieces were damaged. Teach them again.",
    SimpleFault.SETS_TOO_NEW: "The learnt pieces are from a newer release. Upgrade to use them.",
    SimpleFault.SETS_UNREADABLE: "The learnt pieces cannot be opened. Run the doctor.",
    SimpleFault.SETS_NOT_SAVED: "What I have just learnt is not saved. Check the disk.",
}


@say.register
def _simple(fault: SimpleFault) -> str:
    return _SIMPLE[fault]


@say.register
def _camera(fault: faults.CameraFault) -> str:
    if fault.obstacle is Obstacle.CAMERA_FAILED:
        return f"{say(fault.obstacle)} Check it, or enter the verdicts."
    return say(fault.obstacle)


@say.register
def _panels(fault: faults.PanelsFault) -> str:
    jamming = [str(seat) for seat in fault.jamming]
    if fault.stuck and jamming:
        return f"The screens are stuck. Unplug seat {listed(jamming)}, or switch off and on."
    if fault.stuck:
        return "The screens are stuck. Switch off and on."
    if jamming:
        return f"Seat {listed(jamming)}: the lead is shorted. Change it."
    return f"Seat {listed(map(str, fault.silent))}: no screen. Check the lead."


@say.register
def _stuck_buttons(fault: faults.StuckButtons) -> str:
    sentences = []
    for box, key in fault.buttons:
        trouble = "OK is stuck, so use left" if key == "ok" else f"{key} is stuck"
        sentences.append(f"Seat {box}: {trouble}.")
    return " ".join(sentences)


@say.register
def _journal_damaged(fault: faults.JournalDamaged) -> str:
    return f"The journal was {fault.damage}. Check the score."
