"""The campaign's house rules: the handout, the switches, and rules of the table's own."""

from __future__ import annotations

from markupsafe import Markup
from nicegui import ui
from nicegui.events import UploadEventArguments

from rulewright.campaign import house_rules
from rulewright.files.handout import handout
from rulewright.files.proposals import without
from rulewright.files.saved_fight import Data, stored_encounter
from rulewright.files.toml import MAX_BYTES, decode, parse_toml
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import Offer, Switch, assemble, is_needed, library_in, on_offer
from rulewright.rulesets.plugins import loaded
from rulewright.web.parts.editor import Editor
from rulewright.web.parts.markup import Pane, button, h, icon_button, joined
from rulewright.web.parts.window import Window, action, dialog, div

_GROUPS = ("House rules", "Options of this game", "From other games", "Part of this game")


def _group(offer: Offer, ruleset: str, usual: set[str]) -> str:
    prefix = offer.id.partition(".")[0]
    if offer.id in usual:
        return _GROUPS[3]
    return _GROUPS[1] if prefix == ruleset else _GROUPS[2] if prefix in catalog.EDITIONS else _GROUPS[0]


class RulesPage:
    def __init__(self, window: Window) -> None:
        self._window = window
        clicked = window.handler(
            {
                "switch": self._switch,
                "write": self._write,
                "strike": self._strike,
                "save": self._save,
                "load": self._load,
            }
        )
        with div("page two even"):
            with div("stack unprinted"):
                self._own = Pane("panel stack", clicked)
                self._search = ui.input("Search the switches", on_change=self._refresh).props(
                    "outlined dense clearable debounce=200"
                )
                self._switches = Pane("stack", clicked)
            self._handout = Pane("panel stack handout", clicked)
        window.follow(self._refresh)

    def _layers(self) -> tuple[str, list[Switch]]:
        campaign = self._window.campaign
        encounter = stored_encounter(campaign.state.house, campaign.folder)[0]
        return encounter.ruleset, list(encounter.switches)

    def _offer(self, offer: Offer, value: str) -> Markup:
        named = () if not offer.settings or offer.settings[0].isdecimal() else offer.settings
        values = [
            button(each, "switch", f"{offer.id}={each}", True, aria_pressed=str(each == value).lower())
            for each in named
        ]
        number = (
            offer.settings
            and not named
            and button(value or offer.settings[0], "switch", f"{offer.id}=", True, style="chip", title="Change it")
        )
        return h(
            "div.offer",
            button(
                "",
                "switch",
                offer.id,
                not offer.on,
                style="switch",
                role="switch",
                aria_checked=str(offer.on).lower(),
                aria_label=offer.id,
                disabled=offer.on and is_needed(catalog.ruleset(self._window.campaign.state.house["rules"]), offer.id),
            ),
            h("div", h("code", offer.id), " ", number, h("p", offer.summary), values and h("span.choice", values)),
        )

    def _refresh(self) -> None:
        ruleset, switches = self._layers()
        host = catalog.ruleset(ruleset)
        usual, values = set(assemble(host).switches), assemble(host, switches, loaded=loaded()).switches
        text = (self._search.value or "").lower()
        offers = [each for each in on_offer(ruleset, switches, loaded()) if text in f"{each.id} {each.summary}".lower()]
        groups = {title: [each for each in offers if _group(each, ruleset, usual) == title] for title in _GROUPS}
        self._switches.show(
            h("div.panel.stack", h("p.heading", title), [self._offer(each, values.get(each.id, "")) for each in own])
            for title, own in groups.items()
            if own
        )
        library = library_in(switches)
        own = [("rule", each.text, each.defines.ability) for each in switches if each.defines is not None]
        own += [(kind, key, library.read(kind, key)) for kind in ("ability", "effect") for key in library.entries(kind)]
        written = [
            h(
                "div.line.tight",
                h("p.grow", h("b", each.origin.name.capitalize()), " ", each.describe()),
                icon_button("edit", "Change it", "write", kind, key),
                icon_button("delete", "Strike it out", "strike", kind, key),
            )
            for kind, key, each in own
        ]
        self._own.show(
            h("p.heading", "Rules, abilities and spells of your own"),
            written,
            h(
                "div.line",
                button("Write a rule", "write", "rule", "", style="primary"),
                button("Write an ability or a spell", "write", "ability", ""),
                h("span.grow"),
                button("Save as a file", "save", style="quiet"),
                button("Adopt a file", "load", style="quiet"),
            ),
        )
        sections = [
            joined(h("h2", each.title), [h("p", h("b", entry.name), ". ", entry.text) for entry in each.entries])
            for each in handout(ruleset, switches)
        ]
        self._handout.show(
            h(
                "div.line",
                h("h1.grow", f"{host.title}, as we play it"),
                h("button.quiet.unprinted", "Print", onclick="print()"),
            ),
            sections,
        )

    def _adopt(self, rules: Data, what: str) -> None:
        log = house_rules.adopt(self._window.campaign, rules, what)
        if not self._window.campaign.state.now.in_camp:
            ui.notify(log[-1].text)

    def _ask_value(self, text: str) -> None:
        def keep() -> None:
            self._switch(f"{text}{int(number.value or 0)}", True)
            box.close()

        with dialog(text[:-1]) as box:
            number = ui.number("Its value", precision=0).props("outlined dense autofocus")
            action("Set it", self._window.safely(keep), primary=True)

    def _switch(self, text: str, on: bool) -> None:
        if text.endswith("="):
            self._ask_value(text)
            return
        rules = house_rules.switched(self._window.campaign.state.house, [text] * on, [text] * (not on))
        self._adopt(rules, f"{'with' if on else 'without'} {text}")

    def _write(self, kind: str, key: str) -> None:
        Editor(self._window, (kind, key) if key else None, kind)

    def _strike(self, kind: str, key: str) -> None:
        self._adopt(without(self._window.campaign.state.house, kind, key), f"strike out {key}")

    def _save(self) -> None:
        ui.download.content(house_rules.as_toml(self._window.campaign.state.house), "house-rules.toml")

    def _load(self) -> None:
        async def uploaded(event: UploadEventArguments) -> None:
            raw, campaign = await event.file.read(), self._window.campaign
            with self._window.attempt():
                keys, place = parse_toml(decode(raw[: MAX_BYTES + 1]), event.file.name)
                self._adopt(house_rules.from_keys(keys, place, campaign.folder), f"adopt {event.file.name}")
                box.close()

        with dialog("Adopt a house-rules file", form=False) as box:
            ui.label("It takes the place of the present house rules. Undo, on the party's page, brings them back.")
            ui.upload(auto_upload=True, max_file_size=MAX_BYTES, on_upload=uploaded).props("flat bordered").classes(
                "full"
            )
