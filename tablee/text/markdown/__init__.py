"""People's Markdown, as HTML that is safe to show to other people."""

from tablee.text.markdown.html import Embeds, markdown_html
from tablee.text.markdown.references import picture_ids, picture_reference, readable_text

__all__ = ["Embeds", "markdown_html", "picture_ids", "picture_reference", "readable_text"]
