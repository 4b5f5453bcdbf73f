"""Drawing QR codes. It stands apart so that its worker process need not load the web framework."""

import html

import segno


def draw_qr_codes(urls: list[str]) -> list[bytes]:
    """Returns a data URI for each address, escaped for an HTML attribute."""
    codes = (segno.make(url, micro=False) for url in urls)
    return [html.escape(code.svg_data_uri(border=3, light="#fff", omitsize=True)).encode() for code in codes]
