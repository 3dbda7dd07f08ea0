"""The stream driver, against streams served on loopback."""

from contextlib import closing

import numpy as np
import pytest

from hardware.camera.address import checked_address, stream_name
from hardware.camera.process import CameraProcess
from hardware.camera.stream import StreamCamera
from hardware.errors import ConfigError, HardwareError
from hardware.wiring import CameraWiring
from tools.drivers.mjpeg import MjpegServer, jpeg_of
from tools.drivers.served import until

HIDDEN = np.full((240, 320, 3), (200, 20, 20), np.uint8)
SHOWN = np.full((240, 320, 3), (20, 20, 200), np.uint8)


@pytest.fixture
def stream():
    with closing(MjpegServer(HIDDEN, fps=30, login="ann:s3cret")) as server:
        yield server


@pytest.fixture
def camera(stream):
    with closing(StreamCamera(CameraWiring("stream", url=stream.url), timeout=2)) as opened:
        yield opened


def shows(picture, expected):
    return picture.shape == expected.shape and np.allclose(picture, expected, atol=6)


def test_no_frame_is_from_before_the_challenge_even_if_the_camera_greets_with_one(stream, camera):
    assert shows(camera.still(), HIDDEN)
    stream.greeting = jpeg_of(HIDDEN)
    stream.show(SHOWN)
    camera.wake()
    assert shows(camera.still(), SHOWN)


def test_watching_keeps_one_connection_and_follows_a_phone_that_is_turned(stream, camera):
    camera.wake()
    assert camera.preview().shape == (60, 80)
    upright = np.rot90(SHOWN)
    stream.show(upright)
    until(lambda: shows(camera.still(), upright))
    assert stream.connections == 1


def test_a_rest_hangs_up_and_the_next_frame_is_new(stream, camera):
    camera.still()
    camera.rest()
    until(lambda: stream.viewers == 0)
    stream.show(SHOWN)
    assert shows(camera.still(), SHOWN)


def test_a_dropped_connection_is_made_again_unnoticed(stream, camera):
    camera.still()
    stream.hang_up()
    until(lambda: stream.viewers == 0)
    stream.show(SHOWN)
    until(lambda: shows(camera.still(), SHOWN))
    assert stream.connections == 2


def test_a_stream_that_freezes_is_reported_and_its_last_frame_is_not_repeated(stream, camera):
    camera.still()
    stream.stalled = True
    with pytest.raises(HardwareError, match=f"the stream at 127.0.0.1:{stream.port}"):
        _ = [camera.still() for _ in range(10)]  # A few may have been on their way.
    stream.stalled = False
    assert shows(camera.still(), HIDDEN)


def test_a_stream_of_rubbish_is_reported(stream, camera):
    camera.still()
    stream.jpeg = b"not a picture"
    with pytest.raises(HardwareError, match="the stream at"):
        _ = [camera.still() for _ in range(10)]


@pytest.mark.parametrize(("right", "wrong"), [("ann:", "bo:"), ("/video", "/?password=s3cret")])
def test_a_wrong_login_or_a_web_page_gets_one_line_without_the_password(
    stream, capfd, right, wrong
):
    wiring = CameraWiring("stream", url=stream.url.replace(right, wrong))
    with closing(CameraProcess(wiring)) as camera, pytest.raises(HardwareError) as raised:
        camera.still()
    assert raised.value.cause == f"the stream at 127.0.0.1:{stream.port} cannot be opened"
    assert "s3cret" not in f"{raised.value} {wiring}"
    assert capfd.readouterr() == ("", "")


def test_a_dead_stream_is_found_again_when_it_is_back():
    first = MjpegServer(HIDDEN)
    with closing(CameraProcess(CameraWiring("stream", url=first.url))) as camera:
        with closing(first):
            assert shows(camera.still(), HIDDEN)
        with pytest.raises(HardwareError, match="cannot be opened"):
            camera.wake()
        with closing(MjpegServer(SHOWN, port=first.port)):
            assert shows(camera.still(), SHOWN)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" RTSP://ann:s3cret@camera.invalid:554/main ", "camera.invalid:554"),
        ("http://ann:s3@cret@camera.invalid/video", "camera.invalid"),
        ("https://[::1]:8080/user=ann&password=s3cret?key=s3cret", "[::1]:8080"),
    ],
)
def test_a_stream_is_named_by_its_host_alone(typed, name):
    assert stream_name(checked_address(typed)) == f"the stream at {name}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ann:s3cret@camera.invalid/video", "starts with http://"),
        ("file:///s3cret.avi", "starts with http://"),
        ("http://ann:s3cret@/video", "no usable host"),
        ("http://ann:s3cret@camera.invalid:99999/", "no usable host"),
        ("http://ann:s3cret@[camera", "no usable host"),
        ("http://ann:12/s3cret@camera.invalid/", "%2F"),
        ("http://camera.invalid/s3cret\r\nvideo", "no spaces"),
        ("http://camera.invalid/" + "s3cret" * 200, "1000 characters"),
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(typed, cause):
    with pytest.raises(ConfigError, match=cause) as raised:
        checked_address(typed)
    assert "s3cret" not in str(raised.value)
