"""What the routes share, and how they answer with a page."""

from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from engine.game.words import words_for
from firmware.store.history import History
from firmware.store.pictures import PictureStore
from firmware.web.address import Address
from firmware.web.desk import Desk
from firmware.web.hub import Hub
from firmware.web.photos import PhotoDesk
from firmware.web.visitors import Hosts

STATIC = Path(__file__).with_name("static")
_TEMPLATES = Environment(
    loader=PackageLoader("firmware.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["words_for"] = words_for


@dataclass(frozen=True)
class Site:
    address: Address
    virtual: bool
    desk: Desk
    hub: Hub
    hosts: Hosts
    photos: PhotoDesk
    history: History
    pictures: PictureStore


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def page(request: HTTPConnection, name: str, status: int = 200, **values: object) -> HTMLResponse:
    template = _TEMPLATES.get_template(f"{name}.html")
    return HTMLResponse(template.render(site=site_of(request), page=name, **values), status)
