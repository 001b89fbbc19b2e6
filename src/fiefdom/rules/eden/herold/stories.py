"""Gathers related items into threads, and writes each up as a story or a notice."""

from itertools import product

from fiefdom.rules.eden.herold import words
from fiefdom.rules.eden.herold.desk import Desk, Item
from fiefdom.rules.eden.herold.pen import Pen, has_roundup
from fiefdom.rules.eden.herold.records import Story

Thread = list[Item]
"""The items of one story, in the order in which they happened."""

_Key = tuple[str, ...]
_SEVERAL = 3
_PARAGRAPH = 6  # sentences
_LOSSES = ("conquered", "capital_taken", "razed", "abandoned")
_SEQUELS = ("realm_fell", "capital_moved")


def threads(desk: Desk, pen: Pen, items: list[Item]) -> list[Thread]:
    """The weightiest first. All that passes between two realms is one thread, and the rest go by
    topic. The end of a siege or of a realm joins the thread that led to it."""
    found: dict[_Key, Thread] = {}
    besieged: dict[str, _Key] = {}
    undone: dict[str, _Key] = {}
    for item in items:
        key: _Key = (item.topic,)
        if pairs := [tuple(sorted(pair)) for pair in product(item.realms, item.others)]:
            key = max(pairs, key=lambda pair: (desk.war_began(*pair) is not None, pair in found))
            besieged[item.place] = key
        elif item.topic == "siege_lifted":
            key = besieged.get(item.place, (item.topic, item.place))
        elif item.topic in _SEQUELS:
            key = undone.get(item.realms[0], (item.topic, "", *item.realms))
        if item.topic in _LOSSES:
            undone[(item.others or item.realms)[0]] = key
        found.setdefault(key, []).append(item)
    ranked = _bundled(desk, [found[key] for key in pen.shuffled(sorted(found))])
    return sorted(ranked, key=lambda thread: (weight(thread), len(thread)), reverse=True)


def _bundled(desk: Desk, threads: list[Thread]) -> list[Thread]:
    """Several bare items of one topic are better told together, as are troubles with the Wild."""
    alike: dict[str, list[Thread]] = {}
    kept = []
    for thread in threads:
        top = _top(thread)
        is_slight = len(thread) == 1 or desk.wild in (*top.realms, *top.others)
        if is_slight and has_roundup(top.topic):
            alike.setdefault(top.topic, []).append(thread)
        else:
            kept.append(thread)
    for bundle in alike.values():
        kept += [list(map(_top, bundle))] if len(bundle) >= _SEVERAL else bundle
    return kept


def weight(thread: Thread) -> int:
    return _top(thread).weight


def _top(thread: Thread) -> Item:
    return max(thread, key=lambda item: item.weight)


def story(desk: Desk, pen: Pen, thread: Thread, *, is_lead: bool) -> Story:
    topic, *other_topics = {item.topic for item in thread}
    if len(thread) > 1 and not other_topics and has_roundup(topic):
        return _roundup(desk, pen, thread, is_lead)
    most = desk.figures.room.events_in_story
    told = [thread[n] for n in sorted(_by_weight(pen, thread)[:most])]
    top, sentences = _top(told), []
    for item in told:
        sentences.append(notice(pen, item))
        if item is top or (is_lead and item is told[0]):
            sentences.append(pen.aside(item.topic, item.flavours, item.facts))
    if is_lead and len(told) == 1:
        sentences.append(pen.aside(top.topic, top.flavours, top.facts))
    if untold := len(thread) - len(told):
        sentences.append(
            pen.write("untold", "story", {"count": words.counted(untold, "more report")})
        )
    sentences.append(_background(desk, pen, top))
    headline = pen.write(top.topic, "headline", top.facts) or top.plain.rstrip(".")
    return Story(headline, _dateline(top) + _joined(sentences), is_lead)


def _roundup(desk: Desk, pen: Pen, thread: Thread, is_lead: bool) -> Story:
    """It tells as many as it has fresh words for, and then only names the realms."""
    first, *rest = (thread[n] for n in _by_weight(pen, thread))
    topic, most = first.topic, desk.figures.room.events_in_story
    sentences = [notice(pen, first), pen.aside(topic, first.flavours, first.facts)]
    untold = rest[most - 1 :]
    for item in rest[: most - 1]:
        sentence = pen.fresh(topic, ["more"], item.facts) or pen.fresh(topic, ["lede"], item.facts)
        if sentence:
            sentences.append(sentence)
        else:
            untold.append(item)
    if untold:
        named = (name for item in untold for name in (*item.realms, *item.others))
        names = words.listed(dict.fromkeys(name for name in named if name != desk.wild), most)
        count = words.counted(len(untold), "more report")
        part = "roundup" if names else "story"
        sentences.append(pen.write("untold", part, {"realms": names, "count": count}))
    facts = {"count": words.number(len(thread)), "season": first.facts["season"]}
    return Story(pen.write(topic, "roundup", facts), _joined(sentences), is_lead)


def _by_weight(pen: Pen, thread: Thread) -> list[int]:
    """Places in the thread. The hash parts equals, so that no realm is always left out."""
    return sorted(pen.shuffled(range(len(thread))), key=lambda n: -thread[n].weight)


def _background(desk: Desk, pen: Pen, top: Item) -> str:
    """How long the war has lasted, if this is news of an old one."""
    if top.topic == "idle_war" or not top.others:
        return ""
    began = desk.war_began(top.realms[0], top.others[0])
    if began is None or began >= desk.state.turn:
        return ""
    return pen.aside("old_war", [], {"nth": words.ordinal(desk.state.turn - began + 1)})


def notice(pen: Pen, item: Item) -> str:
    return pen.write(item.topic, "lede", item.facts) or item.plain


def _dateline(item: Item) -> str:
    hex, _, name = item.place.partition(" ")
    if name:
        return f"{name.upper()} ({hex}) — "
    return f"HEX {hex} — " if hex and hex not in item.facts.get("at", "") else ""


def _joined(sentences: list[str]) -> str:
    """A long story is set in two paragraphs."""
    said = list(filter(None, sentences))
    half = len(said) // 2 + 1 if len(said) > _PARAGRAPH else len(said)
    return "\n".join(filter(None, (" ".join(said[:half]), " ".join(said[half:]))))
