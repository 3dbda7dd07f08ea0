"""The stream driver, against H.264 served over RTSP on loopback."""

from contextlib import closing

import numpy as np
import pytest

from hardware.camera.process import CameraProcess
from hardware.camera.stream import StreamCamera
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring
from tools.drivers.rtsp import RtspServer
from tools.drivers.served import until

HIDDEN = np.full((96, 128, 3), (200, 20, 20), np.uint8)
SHOWN = np.full((96, 128, 3), (20, 20, 200), np.uint8)
SHOWN[:32, :48] = 230


@pytest.fixture
def stream():
    with closing(RtspServer(HIDDEN, "ann:s3cret")) as server:
        yield server


@pytest.fixture
def camera(stream):
    with closing(StreamCamera(CameraWiring("stream", url=stream.url), timeout=1.5)) as opened:
        yield opened


def shows(picture, expected):
    return picture.shape == expected.shape and np.allclose(picture, expected, atol=6)


def test_one_connection_follows_the_picture_and_a_challenge_starts_afresh(stream, camera):
    assert shows(camera.still(), HIDDEN)
    stream.picture = SHOWN
    until(lambda: shows(camera.still(), SHOWN))
    assert stream.connections == 1
    stream.picture = HIDDEN
    camera.wake()
    assert shows(camera.still(), HIDDEN)


def test_a_stream_that_freezes_is_reported_and_is_read_again_when_it_is_back(stream, camera):
    camera.still()
    stream.stalled = True
    with pytest.raises(HardwareError, match=f"the stream at 127.0.0.1:{stream.port}"):
        _ = [camera.still() for _ in range(10)]  # A few may have been on their way.
    stream.picture = SHOWN
    stream.stalled = False
    assert shows(camera.still(), SHOWN)


def test_a_wrong_login_gets_one_line_without_the_password(stream, capfd):
    wiring = CameraWiring("stream", url=stream.url.replace("ann:", "bo:"))
    with closing(CameraProcess(wiring)) as camera, pytest.raises(HardwareError) as raised:
        camera.still()
    assert raised.value.cause == f"the stream at 127.0.0.1:{stream.port} cannot be opened"
    assert "s3cret" not in str(raised.value)
    assert capfd.readouterr() == ("", "")
