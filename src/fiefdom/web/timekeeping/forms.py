"""The form in which a referee sets the schedule."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict

from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Text, plural, say
from fiefdom.web.language import page_wording
from fiefdom.web.timekeeping.plan import MOST_DAYS, Plan, goes_by_arrival, has_steps, zones

_WEEK = 7
_HOURS = (1, 3, 6, 12, 24, 48, 72)


class PlanForm(forms.Form):
    def __init__(self, rules: AnyRules, plan: Plan, version: int, data: QueryDict | None) -> None:
        rhythm = {0: "once", _WEEK: "weekly"}.get(plan.every, "days") if plan.day else "none"
        shown = {"rhythm": rhythm, "every": plan.every or 3, "version": version}
        if not version:
            shown["answer_hours"] = 24
        super().__init__(data, initial=asdict(plan) | shown)
        self._plan = plan
        self.fields = {**_calendar(), **_waiting(plan), **_running(rules)}

    def clean(self) -> None:
        given = self.cleaned_data
        needed = {"none": [], "days": ["day", "at", "every"]}.get(
            given.get("rhythm", "none"), ["day", "at"]
        )
        for name in needed:
            if name not in self.errors and given[name] is None:
                self.add_error(name, self.fields[name].error_messages["required"])

    @property
    def plan(self) -> Plan:
        given = dict(self.cleaned_data)
        rhythm = given.pop("rhythm")
        del given["version"]
        given["every"] = {"weekly": _WEEK, "days": given["every"]}.get(rhythm, 0)
        if rhythm == "none":
            given |= {"day": None, "at": self._plan.at}
        return replace(self._plan, **given)


def _calendar() -> dict[str, forms.Field]:
    rhythms = {
        "none": say("No deadline"),
        "once": say("A single deadline"),
        "weekly": say("Every week"),
        "days": say("Every few days"),
    }
    day = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    at = forms.TimeInput({"type": "time"}, format="%H:%M")
    return {
        "version": forms.IntegerField(widget=forms.HiddenInput),
        "rhythm": _choice(say("Deadlines"), rhythms),
        "every": forms.IntegerField(
            min_value=1, max_value=MOST_DAYS, **_optional(say("Days between deadlines"))
        ),
        "day": forms.DateField(widget=day, **_optional(say("Next deadline"))),
        "at": forms.TimeField(widget=at, **_optional(say("Time of day"))),
        "zone": forms.ChoiceField(
            choices=[(zone, zone.replace("_", " ")) for zone in zones()],
            label=page_wording()(say("Time zone")),
            help_text=page_wording()(say("Players see each deadline in their own time zone.")),
        ),
    }


def _waiting(plan: Plan) -> dict[str, forms.Field]:
    reminders: dict[Any, Text] = {0: say("Never")}
    for n in sorted({*_HOURS, plan.remind_hours} - {0}):
        reminders[n] = plural("{n} hour before", "{n} hours before", n)
    answers: dict[Any, Text] = {0: say("None: they take their defaults")}
    for n in sorted({*_HOURS, plan.answer_hours or 0} - {0}):
        answers[n] = plural("{n} hour", "{n} hours", n)
    answers[""] = say("Until the next deadline")
    lapse = say("Those who let it pass take the default for the rest of the turn.")
    return {
        "remind_hours": _choice(say("Remind the late"), reminders, coerce=int),
        "answer_hours": _choice(
            say("Time to answer questions"), answers, lapse, coerce=int, required=False
        ),
    }


def _running(rules: AnyRules) -> dict[str, forms.Field]:
    fields = {}
    if goes_by_arrival(rules):
        fields["on_arrival"] = _switch(
            say("Resolve each order as it arrives"), say("Saved orders cannot then be taken back.")
        )
        fields["whole_turn"] = _switch(
            say("A deadline also ends the turn"),
            say("Otherwise it resolves the orders that are in, and you say when the turn ends."),
        )
    elif has_steps(rules):
        fields["whole_turn"] = _switch(
            say("A deadline runs the whole turn"),
            say("Players file ahead for all of it. Otherwise a deadline runs one step."),
        )
    return fields | {
        "runs_early": _switch(
            say("Run early when all are ready"), say("That uses up the coming deadline.")
        ),
        "steward_covers": _switch(
            say("The steward covers for the absent"),
            say(
                "It plays as a caretaker, and starts no war. Otherwise a player who gives no "
                "orders is left to their standing orders."
            ),
        ),
        "calls_wait": _switch(
            say("The referee's calls wait for the referee"),
            say("Otherwise they take their defaults, and the game goes on without you."),
        ),
    }


def _optional(label: Text) -> dict[str, Any]:
    return {"label": page_wording()(label), "required": False}


def _switch(label: Text, hint: Text) -> forms.Field:
    return forms.BooleanField(help_text=page_wording()(hint), **_optional(label))


def _choice(
    label: Text, options: dict[Any, Text], hint: Text | str = "", **how: Any
) -> forms.Field:
    word = page_wording()
    choices = [(value, word(shown)) for value, shown in options.items()]
    return forms.TypedChoiceField(
        choices=choices, empty_value=None, label=word(label), help_text=word(hint), **how
    )
