"""One stripper for BBCode, RPoL and Discord: a pasted post as the lines its author means."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fiefdom.core import limits

Why = Literal["quoted", "struck out", "footer"]


class Line(NamedTuple):
    number: int
    text: str


class Dropped(NamedTuple):
    number: int
    text: str
    why: Why


class Post(NamedTuple):
    lines: list[Line]
    dropped: list[Dropped]
    unclosed: Line | None
    """A quote or strike-out that never ends, and so swallowed the rest of the post."""


class _Cut(NamedTuple):
    start: int
    end: int
    why: Why


_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′´", "'")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
)

# These are compiled on first use: most commands read no post, and would only start later.

# Colour codes, control characters, and invisible marks such as the byte-order mark.
_INVISIBLE = (
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u2069\ufeff\ud800-\udfff]"
)
# phpBB stores a tag with a code after a colon, as in [b:1x2y].
_ATTRIBUTES = r"""(?:(?:[= ]|:(?=\w))(?:"[^"\n]{0,200}"|[^\]>\n]){0,300}+)?"""
_DROPPING_TAG = rf"(?i)[\[<](/?)(quote|blockquote|s|strike|del){_ATTRIBUTES}[\]>]"
_DROPPING = rf"{_DROPPING_TAG}|(?m:^>>>\s(?s:.*)|^>.*)"
_DISCORD_STRIKE = r"(?s)(?<!~)~~(?!~).+?(?<!~)~~(?!~)"
_STYLES = (
    "b|i|u|em|strong|colou?r|size|font|code|tt|pre|cent(?:er|re)|left|right|list|ul|ol|url|"
    "spoiler|su[bp]|small|big|glow|shadow|highlight|indent|nobbc|h[1-6]|table|"
    "align|justify|span|mark|iurl|abbr|red|orange|aqua|(?:dark)?blue|(?:dark|lime)?green|brown|"
    "purple|yellow|pink|black|white|gr[ae]y|navy|teal|maroon|beige"
)
# An author's name may hold a bracket. A style's value does not, which keeps the search short.
_VALUE = r"""(?:(?:[= ]|:(?=\w))(?:"[^"\n]{0,200}"|[^][<>\n]){0,300}+)?"""
_STYLE_TAG = rf"(?i)[\[<](?P<closes>/?)(?P<style>{_STYLES}){_VALUE}[\]>]"
# A star between digits stays, or 2*3 would be read as 23.
_MARKERS = r"(?<![0-9])\*+|\*++(?![0-9])|`+|\|\||(?<![^\W_])_+|_++(?![^\W_])"
_STYLE_OR_QUOTED = rf'{_STYLE_TAG}|{_MARKERS}|"(?P<quoted>[^"]*)"'
_PAIRED_MARKERS = r"(?<!\w)(\*{1,3}|`{1,3}|_{1,2}|\|\|)(?=\S)([^*`_|]+)\1(?!\w)"
_LINE_BREAK = r"(?i)\[/?\*(?::\w+){0,2}\]|[\[<]/?(?:[bh]r ?/?|li|tr|p|div)[\]>]"
_GAP = r"(?i)[\[<]/?t[dh][\]>]|\[img(?:[= ][^\]]{0,80})?\][^\[]*\[/img\]"
_MARKUP_SIGNS = r"[\[<*`|_~]"
_FENCE = r"```\w*"
_BULLETS = (
    r"(?i)(?:(?:[-+•·◦‣▪–—]+(?![0-9])|#[0-9]{1,3}\b|#+|\[[ x]\]|[0-9]{1,3}\.[0-9]{1,2}\.? "
    r"|\(?[0-9]{1,3}(?:st|nd|rd|th)? ?\\?[-.):]|\(?(?:[a-z]|[ivx]{1,4})[.)] "
    r"|(?:(?:regent|ruler|realm|martial|standard|free) )?(?:order|action)s? ?#?[0-9]{0,3}"
    r"(?: ?\((?:standard|free|full.season)\))?:) *)++"
)
_FOOTER = r'(?i)"? ?(?:this (?:message|post) (?:was|has been) )?(?:last edit(?:ed|:)|edited by)'


def tidy(text: str) -> str:
    """Plain quotes, hyphens and spaces on one line, with nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = re.sub(_INVISIBLE, "", text).translate(_TYPOGRAPHY)
    if not unicodedata.is_normalized("NFC", text):
        # Word by word, since the time to sort a run of accents grows with its square.
        text = re.sub(r"\S{1,100}", lambda word: unicodedata.normalize("NFC", word[0]), text)
    return " ".join(re.sub(r"–(?=[0-9])", "-", text).split())


def read_post(text: str) -> Post:
    # Blank lines count, so that a receipt's line numbers are the editor's.
    typed = re.split(r"\r\n|[\r\n\u2028\u2029]", text.rstrip())
    limits.POST_LINES.check(len(typed))
    text = "\n".join(map(tidy, typed))
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    cuts, unclosed = _cuts(text)
    kept, dropped, position = [], [], 0
    for cut in cuts:
        kept += [text[position : cut.start], "\n" * text.count("\n", cut.start, cut.end)]
        position = cut.end
        first = bisect_right(line_starts, cut.start)
        inside = re.sub(r"(?m)^ ?>+|~~", "", re.sub(_DROPPING_TAG, "", text[cut.start : cut.end]))
        dropped += [Dropped(*line, cut.why) for line in _lines(inside, first)]
    lines = []
    for line in _lines("".join(kept) + text[position:], 1):
        if re.match(_FOOTER, line.text):
            dropped.append(Dropped(*line, "footer"))
        else:
            lines.append(line)
            limits.POST_LINES.check(len(lines))
    dropped.sort(key=lambda entry: entry.number)
    runaway = unclosed and Line(bisect_right(line_starts, unclosed.start()), unclosed[0])
    return Post(lines, dropped, runaway)


def survives_posting(text: str) -> bool:
    """Whether `text`, put in quotation marks, would be read back from a post unchanged."""
    if '"' not in text and not re.search(_MARKUP_SIGNS, text):
        return True
    return '"' not in text and read_post(f'"{text}"').lines == [(1, f'"{text}"')]


def _cuts(text: str) -> tuple[list[_Cut], re.Match[str] | None]:
    """The stretches to drop, in order, and the tag that opens one without end, if any."""
    found, position = [], 0
    opened: list[re.Match[str]] = []
    # Whichever opens first rules: tags end with a ">" line, and ">" means nothing between tags.
    while tag := re.compile(_DROPPING_TAG if opened else _DROPPING).search(text, position):
        position = tag.end()
        if not tag[2]:
            found.append(_Cut(*tag.span(), "quoted"))
        elif opened and _why(tag) != _why(opened[0]):
            continue
        elif not tag[1]:
            opened.append(tag)
            limits.QUOTE_DEPTH.check(len(opened))
        elif opened:
            start = opened.pop().start()
            if not opened:
                found.append(_Cut(start, tag.end(), _why(tag)))
    if opened:
        found.append(_Cut(opened[0].start(), len(text), _why(opened[0])))
    cuts, position = [], 0
    for cut in [*found, _Cut(len(text), len(text), "quoted")]:
        strikes = re.compile(_DISCORD_STRIKE).finditer(text, position, cut.start)
        cuts += [_Cut(*match.span(), "struck out") for match in strikes]
        if cut.end > position:
            cuts.append(cut)
            position = cut.end
    return cuts, opened[0] if opened else None


def _why(tag: re.Match[str]) -> Why:
    return "quoted" if tag[2].lower().endswith("quote") else "struck out"


def _lines(text: str, first: int) -> Iterator[Line]:
    for number, typed in enumerate(text.split("\n"), first):
        if not typed or re.fullmatch(_FENCE, typed):
            continue
        for piece in re.split(_LINE_BREAK, re.sub(_GAP, " ", typed)):
            plain = unstyled(piece)
            bullets = re.match(_BULLETS, plain)
            plain = plain[bullets.end() if bullets else 0 :].removesuffix("(edited)").strip()
            if plain:
                yield Line(number, plain)


def unstyled(line: str) -> str:
    return " ".join(re.sub(_STYLE_OR_QUOTED, _unstyle, line).split())


def _unstyle(match: re.Match[str]) -> str:
    """Between quotation marks only complete markup goes: a lone `[b]` may be part of a name."""
    quoted = match["quoted"]
    if quoted is None:
        return ""
    if not re.search(_MARKUP_SIGNS, quoted):
        return match[0]
    tags = {(tag["style"].lower(), tag["closes"]) for tag in re.finditer(_STYLE_TAG, quoted)}
    paired = {style for style, closes in tags if closes and (style, "") in tags}
    quoted = re.sub(
        _STYLE_TAG, lambda tag: "" if tag["style"].lower() in paired else tag[0], quoted
    )
    return '"' + re.sub(_PAIRED_MARKERS, r"\2", quoted) + '"'
