"""What a user sees of an element."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser").expect

_CONTRASTS = """marks => marks.map(mark => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
  const ratio = light(getComputedStyle(mark, "::after").color) / light(getComputedStyle(mark).backgroundColor);
  return Math.max(ratio, 1 / ratio);
})"""
_IS_ON_TOP = """node => {
  const { left, top, width, height } = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""
PHONE = {"width": 390, "height": 700}


def least_contrast(marks):
    """Of their tags against their ground, as WCAG counts it."""
    return min(marks.evaluate_all(_CONTRASTS))


def can_be_seen(element):
    """It is on the screen, and nothing covers it."""
    return element.evaluate(_IS_ON_TOP)


def colours(marks):
    return marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark).backgroundColor)")


def fits_in_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
