"""A hardware error's cause and cure, and how the doctor reports them."""

from firmware.doctor.finding import Finding
from hardware.errors import HardwareError


def test_an_error_prints_its_cure_in_brackets_after_its_cause():
    assert str(HardwareError("no camera", cure="check its lead")) == "no camera (check its lead)"
    assert str(HardwareError("no camera")) == "no camera"


def test_the_doctor_reports_a_cure_that_has_brackets_of_its_own():
    error = HardwareError("too little power", cure="use 27 W (15 W for a Pi 4)")
    expected = Finding("Power", "too little power", "use 27 W (15 W for a Pi 4)")
    assert Finding.of("Power", error) == expected


def test_the_doctor_does_not_take_brackets_in_a_cause_for_a_cure():
    error = HardwareError("no camera (index 0)")
    expected = Finding("Camera", "no camera (index 0)", "check its wiring")
    assert Finding.of("Camera", error) == expected
