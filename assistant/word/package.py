"""The zip archive. Parts that are not rewritten are copied byte for byte."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from copy import copy

from lxml import etree

from emendo import limits
from emendo.errors import EmendoError, cause

Element = etree._Element
_OLE = b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def local(element: Element) -> str:
    """An element's name without its namespace, which differs between transitional and strict files."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def named(element: Element, name: str) -> str:
    """`name` in the namespace of `element`."""
    return f"{{{etree.QName(element).namespace}}}{name}"


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLE):
            raise EmendoError("a password-protected or old .doc file; save it from Word as an open .docx")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise EmendoError(f"not a .docx file, or a damaged one ({cause(error)})") from error
        members = self._zip.infolist()
        if len(members) > limits.DOCX_MEMBERS:
            raise EmendoError(f"has more parts than the limit of {limits.DOCX_MEMBERS:,}")
        limits.check_size(sum(member.file_size for member in members), limits.DOCX_BYTES, "unpacks to more")

    def _read(self, member: zipfile.ZipInfo) -> bytes:
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)  # never more than it claims to hold
        except _ZIP_ERRORS as error:
            raise EmendoError(f"its part {member.filename} is damaged ({cause(error)})") from error

    def xml(self, name: str) -> Element:
        member = self._zip.getinfo(name)
        limits.check_size(member.file_size, limits.DOCX_XML_BYTES, f"its part {name} unpacks to more")
        try:
            root = etree.fromstring(self._read(member), etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError as error:
            raise EmendoError(f"its part {name} is damaged ({cause(error)})") from error
        if root.getroottree().docinfo.doctype:
            raise EmendoError(f"its part {name} has a document type, which Word does not allow")
        return root

    def related(self, name: str = "") -> dict[str, str]:
        """The parts that a part, or the package itself, points to, by kind: "styles", "footnotes"."""
        folder, file = posixpath.split(name)
        listing, names = posixpath.join(folder, "_rels", f"{file}.rels"), set(self._zip.namelist())
        found = {
            posixpath.basename(link.get("Type", "")): posixpath.join(folder, link.get("Target", ""))
            for link in (self.xml(listing).iterchildren("{*}Relationship") if listing in names else ())
        }
        paths = {kind: posixpath.normpath(target).lstrip("/") for kind, target in found.items()}
        return {kind: path for kind, path in paths.items() if path in names}

    def rewritten(self, parts: Mapping[str, Element]) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for member in self._zip.infolist():
                root = parts.get(member.filename)
                if root is None:
                    archive.writestr(copy(member), self._read(member))
                else:
                    data = etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True)
                    archive.writestr(copy(member), data)
        return output.getvalue()
