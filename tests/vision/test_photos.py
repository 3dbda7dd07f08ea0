"""Loading photographs: formats, orientation, damage and size limits."""

import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from vision import PhotoError, load_photo
from vision.photos import load_reduced
from vision.render.table import RenderedTable

COLOURS = np.array(
    [[(200, 30, 30), (30, 200, 30), (30, 30, 200)], [(250,) * 3, (20,) * 3, (128,) * 3]]
)
CLEAN = Image.fromarray(COLOURS.repeat(160, 0).repeat(160, 1).astype(np.uint8))


def looks_like(picture, image):
    """Whether an OpenCV picture matches a Pillow image, but for the loss in compression."""
    wanted = np.asarray(image.convert("RGB"))[..., ::-1]
    return picture.shape == wanted.shape and cv2.absdiff(picture, wanted).mean() < 4


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("progressive.JPG", "RGB", {"format": "JPEG", "progressive": True}),
        ("print shop.jpeg", "CMYK", {"format": "JPEG"}),
        ("grey.jpg", "L", {"format": "JPEG"}),
        ("álpha.PnG", "RGBA", {"format": "PNG"}),
        ("palette.png", "P", {"format": "PNG"}),
        ("really a webp.jpg", "RGB", {"format": "WEBP"}),
        ("android.avif", "RGB", {"format": "AVIF", "quality": 95}),
        ("no extension", "RGB", {"format": "PNG"}),
    ],
)
def test_a_photo_opens_however_it_was_saved(tmp_path, name, mode, options):
    image = CLEAN.quantize() if mode == "P" else CLEAN.convert(mode)
    image.save(tmp_path / name, **options)
    assert looks_like(load_photo(tmp_path / name), image)


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_sixteen_bit_png_is_scaled_and_not_clipped(tmp_path, mode):
    levels = np.asarray(CLEAN.convert(mode)).astype(np.uint16) * 257
    cv2.imwrite(str(tmp_path / "deep.png"), levels[..., ::-1] if mode == "RGB" else levels)
    assert looks_like(load_photo(tmp_path / "deep.png"), CLEAN.convert(mode))


def test_an_iphone_heic_opens_upright():
    assert looks_like(load_photo(Path(__file__).with_name("turned.heic")), CLEAN)


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_every_exif_rotation_is_undone(tmp_path, monkeypatch, orientation, suffix):
    monkeypatch.setattr("vision.photos._STRIP_PIXELS", 7 * CLEAN.width)
    path = tmp_path / f"turned.{suffix}"
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    CLEAN.save(path, exif=exif)
    with Image.open(path) as saved:
        assert looks_like(load_photo(path), ImageOps.exif_transpose(saved))


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_cut_off_file_is_refused(tmp_path, suffix, share):
    path = tmp_path / f"cut.{suffix}"
    CLEAN.save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(PhotoError, match="cut off"):
        load_photo(path)


def test_a_jpeg_padded_with_zeros_is_refused_only_if_unfinished(tmp_path):
    path = tmp_path / "padded.jpg"
    CLEAN.save(path)
    data = path.read_bytes()
    path.write_bytes(data + bytes(4096))
    assert looks_like(load_photo(path), CLEAN)
    path.write_bytes(data[: len(data) // 2] + bytes(40_000))
    with pytest.raises(PhotoError, match="cut off"):
        load_photo(path)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize("exif", [b"Exif\0\0MM\0*\0", b"Exif\0\0rubbish and more"])
def test_damaged_exif_is_ignored(tmp_path, suffix, exif):
    path = tmp_path / f"odd.{suffix}"
    CLEAN.save(path, exif=exif)
    assert looks_like(load_photo(path), CLEAN)


def test_a_huge_jpeg_is_decoded_reduced(tmp_path):
    Image.new("L", (8000, 6000), 90).save(tmp_path / "48mp.jpg")
    picture, reduction = load_reduced(tmp_path / "48mp.jpg")
    assert picture.shape == (3000, 4000, 3)
    assert reduction == 2


@pytest.mark.parametrize(("progressive", "expected"), [(False, 1), (True, 2)])
def test_a_progressive_jpeg_is_reduced_sooner(tmp_path, monkeypatch, progressive, expected):
    monkeypatch.setattr("vision.photos._MAX_UNREDUCED_PROGRESSIVE_PIXELS", 100)
    CLEAN.save(tmp_path / "large.jpg", progressive=progressive)
    _, reduction = load_reduced(tmp_path / "large.jpg")
    assert reduction == expected


def test_a_second_picture_in_a_jpeg_is_not_taken_for_a_second_scan(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.photos._MAX_UNREDUCED_PROGRESSIVE_PIXELS", 100)
    CLEAN.save(tmp_path / "phone.jpg", "MPO", save_all=True, append_images=[CLEAN.rotate(180)])
    picture, reduction = load_reduced(tmp_path / "phone.jpg")
    assert reduction == 1
    assert looks_like(picture, CLEAN)


def test_a_jpeg_with_too_many_pixels_is_refused_from_its_header(tmp_path):
    path = tmp_path / "huge.jpg"
    CLEAN.save(path)
    true_size = struct.pack(">HH", CLEAN.height, CLEAN.width)
    huge_size = struct.pack(">HH", 20_000, 20_000)
    path.write_bytes(path.read_bytes().replace(true_size, huge_size, 1))
    with pytest.raises(PhotoError, match="limit of 200 megapixels"):
        load_photo(path)


def test_a_png_with_too_many_pixels_is_refused_from_its_header(tmp_path):
    path = tmp_path / "huge.png"
    CLEAN.save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 7000, 7000) + data[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    path.write_bytes(data[:12] + header + checksum + data[33:])
    with pytest.raises(PhotoError, match="limit of 40 megapixels"):
        load_photo(path)


def test_a_file_with_too_many_bytes_is_refused(tmp_path):
    path = tmp_path / "big.jpg"
    with path.open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(PhotoError, match="limit of 100 MB"):
        load_photo(path)


def test_a_motion_photo_is_read_whatever_its_video_holds(tmp_path):
    path = tmp_path / "PXL.MP.jpg"
    CLEAN.save(path)
    video = b"\0\0\0\x18ftypmp42\xff\xd9 frames \xff\xda" + bytes(200)
    path.write_bytes(path.read_bytes() + video)
    assert looks_like(load_photo(path), CLEAN)


@pytest.mark.parametrize(("subsampling", "limit"), [("4:2:0", 80), ("4:4:4", 40)])
def test_a_progressive_jpeg_has_a_lower_limit(tmp_path, subsampling, limit):
    path = tmp_path / "huge.jpg"
    CLEAN.save(path, progressive=True, subsampling=subsampling)
    true_size = struct.pack(">HH", CLEAN.height, CLEAN.width)
    path.write_bytes(path.read_bytes().replace(true_size, struct.pack(">HH", 9000, 9000), 1))
    with pytest.raises(PhotoError, match=f"limit of {limit} megapixels for a progressive"):
        load_photo(path)


def with_a_scan_for_each_colour(image, size):
    """A baseline JPEG that claims this size, spliced from a grey one for each of its colours."""
    scans = []
    for number, plane in enumerate(image.convert("YCbCr").split(), 1):
        grey = io.BytesIO()
        plane.save(grey, "JPEG", quality=95)
        tables, marker, scan = grey.getvalue()[:-2].partition(b"\xff\xda")
        scans.append(marker + scan[:3] + bytes([number]) + scan[4:])
    before, marker, after = tables.partition(b"\xff\xc0")
    colours = bytes([1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0])
    frame = marker + struct.pack(">HBHHB", 17, 8, size[1], size[0], 3) + colours
    return before + frame + after[11:] + b"".join(scans) + b"\xff\xd9"


def test_a_jpeg_with_a_scan_for_each_colour_has_a_progressive_ones_limit(tmp_path):
    path = tmp_path / "scans.jpg"
    path.write_bytes(with_a_scan_for_each_colour(CLEAN, CLEAN.size))
    assert looks_like(load_photo(path), CLEAN)
    path.write_bytes(with_a_scan_for_each_colour(CLEAN, (9000, 9000)))
    with pytest.raises(PhotoError, match="limit of 40 megapixels"):
        load_photo(path)


def test_what_is_transparent_in_a_webp_is_white(tmp_path):
    image = Image.new("RGBA", (8, 8), (200, 10, 30, 255))
    image.putpixel((0, 0), (0, 0, 0, 0))
    image.save(tmp_path / "cut-out.webp", lossless=True)
    picture = load_photo(tmp_path / "cut-out.webp")
    assert picture[0, :2].tolist() == [[255, 255, 255], [30, 10, 200]]


def test_an_animated_webp_gives_its_first_frame_and_has_its_own_limit(tmp_path, monkeypatch):
    path = tmp_path / "moving.webp"
    CLEAN.save(path, save_all=True, append_images=[CLEAN.rotate(180)], lossless=True)
    assert looks_like(load_photo(path), CLEAN)
    monkeypatch.setattr("vision.photos._MAX_ANIMATED_WEBP_PIXELS", 100)
    with pytest.raises(PhotoError, match="for an animated WEBP"):
        load_photo(path)


@pytest.mark.parametrize("further_frames", [0, 1])
def test_a_webp_with_a_damaged_frame_gets_one_message(tmp_path, capfd, further_frames):
    path = tmp_path / "damaged.webp"
    CLEAN.save(path, save_all=True, append_images=[CLEAN.rotate(180)] * further_frames)
    data = bytearray(path.read_bytes())
    frame_start = data.index(b"\x9d\x01\x2a") + 7
    data[frame_start : frame_start + 40] = b"\xff" * 40
    path.write_bytes(data)
    with pytest.raises(PhotoError, match="damaged"):
        load_photo(path)
    assert capfd.readouterr().err == ""


def test_a_webp_has_a_lower_limit(tmp_path):
    Image.new("RGB", (5100, 5000)).save(tmp_path / "huge.webp", method=0)
    with pytest.raises(PhotoError, match="limit of 25 megapixels"):
        load_photo(tmp_path / "huge.webp")


@pytest.mark.parametrize(
    ("mode", "subsampling", "limit"),
    [("RGB", "4:2:0", 40), ("RGB", "4:2:2", 36), ("RGBA", "4:4:4", 27)],
)
def test_an_avif_has_a_lower_limit_the_more_colour_it_keeps(tmp_path, mode, subsampling, limit):
    path = tmp_path / "huge.avif"
    Image.new(mode, (64, 48)).save(path, subsampling=subsampling)
    true_size = struct.pack(">II", 64, 48)
    path.write_bytes(path.read_bytes().replace(true_size, struct.pack(">II", 8000, 6000)))
    with pytest.raises(PhotoError, match=f"limit of {limit} megapixels for AVIF"):
        load_photo(path)


def test_a_very_thin_picture_is_refused(tmp_path):
    Image.new("L", (1, 70_000)).save(tmp_path / "thin.png")
    with pytest.raises(PhotoError, match="65,535 pixels a side"):
        load_photo(tmp_path / "thin.png")


def test_a_photo_of_more_pieces_than_the_limit_is_refused(cli, tmp_path):
    scene = RenderedTable(np.random.default_rng(1), 1536, harshness=0.1).dice([list("12345")] * 8)
    cv2.imwrite(str(tmp_path / "heap.jpg"), np.tile(scene.picture, (3, 2, 1)))
    result = cli("scan", "dice", tmp_path / "heap.jpg")
    assert result.status == 2
    assert "heap.jpg: the picture shows over the limit of 200 pieces" in result.err
