"""Saving what Download offers, and reading the files."""

import csv
import io
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, fromstring

from pgm_blocks.text import plain
from pgm_ui.render.downloads import file_bytes, offers


def text_of(file):
    return file_bytes(file).decode()


def saved(blocks, label, title=""):
    """The first file in this format of an offer with these words in its title."""
    found = (offer for offer in offers(blocks) if title in plain(offer.title))
    return text_of(next(f for offer in found for f in offer.files if f.label == label).make())


def csv_rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def svg_elements(svg, tag):
    return fromstring(str(svg)).findall(f".//{{*}}{tag}")


def svg_words(svg):
    return {e.text for e in svg_elements(svg, "text")}


def words(element):
    return " ".join("".join(element.itertext()).split())


def parse_html(html):
    """Its elements, under a common root. A tag that is not closed in its turn fails the test."""
    parser = _Tree()
    parser.feed(str(html))
    parser.close()
    (root,) = parser.opened
    return root


class _Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.opened = [Element("root")]

    def handle_starttag(self, tag, attributes):
        element = SubElement(self.opened[-1], tag, {k: v or "" for k, v in attributes})
        if tag not in ("meta", "input", "br"):
            self.opened.append(element)

    def handle_endtag(self, tag):
        assert self.opened.pop().tag == tag

    def handle_data(self, data):
        parent = self.opened[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data
