"""How students find the teacher's laptop."""

import segno


def join_link(address: str, code: str) -> str:
    """The address of the lessons, with the class's code."""
    return f"{address}?class={code}"


def qr_code(address: str) -> str:
    """A picture of an address, as a data URI."""
    return str(segno.make_qr(address).svg_data_uri(scale=8, border=2, light="white"))
