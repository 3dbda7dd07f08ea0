import io

import pytest
from PIL import Image


def upload(visitor, data, **query):
    return visitor.http.post("/api/photos", params={"game": "liars-poker"} | query, content=data)


def test_a_photo_is_judged_corrected_and_never_saved(virtual, photo):
    ann = virtual.visitor()
    path = f"/api/photos/{upload(ann, photo, expect=4).json()['photo']}/verdict"
    ruling = ann.sends(path, claim="Three Kings")
    assert ruling["verdict"] == "true"
    assert sorted(ruling["faces"][at] for at in ruling["proof"]) == ["2D", "KH", "KS"]
    assert Image.open(io.BytesIO(ann.http.get(ruling["picture"]).content)).size == (2000, 1125)
    deuce = ruling["faces"].index("2D")
    fixed = ann.sends(path, claim="three kings", corrections=[{"index": deuce, "face": "3D"}])
    assert fixed["verdict"] == "false"
    assert fixed["outlines"] == ruling["outlines"]
    gone = ann.sends(path, claim="three kings", corrections=[{"index": deuce}])
    assert gone["verdict"] == "unsure"
    assert gone["reason"] == "I see 3 of 4: spread them."
    for change in ({"index": 99}, {"index": -1}, {"face": "6"}, "KS"):
        assert ann.post(path, claim="a king", corrections=[change]).status_code == 400
    assert "ambiguous" in ann.post(path, claim="kings over fours").json()["error"]
    assert not list(virtual.folder.rglob("*.jpg"))


def test_a_phones_sideways_photo_comes_back_upright(virtual, photo):
    exif = Image.Exif()
    turned = io.BytesIO()
    exif[0x0112] = 6
    Image.open(io.BytesIO(photo)).rotate(90, expand=True).save(
        turned, "JPEG", exif=exif, quality=95
    )
    ann = virtual.visitor()
    name = upload(ann, turned.getvalue()).json()["photo"]
    ruling = ann.sends(f"/api/photos/{name}/verdict", claim="three kings")
    assert ruling["verdict"] == "true"
    assert ruling["size"] == [2304, 1296]


@pytest.mark.parametrize(
    ("length", "query", "cause"),
    [
        (0, {}, "the file is empty"),
        (20_000, {}, "cut off"),
        (0, {"game": "snap"}, "unknown game"),
        (0, {"expect": "-1"}, "from 1 to 200"),
        (0, {"side": "middle"}, "left, right"),
        (0, {"decks": "7"}, "decks cannot be"),
    ],
)
def test_a_bad_upload_names_its_cause(virtual, photo, length, query, cause):
    refused = upload(virtual.visitor(), photo[:length], **query)
    assert refused.status_code == 400
    assert cause in refused.json()["error"]
