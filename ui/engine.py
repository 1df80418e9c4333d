"""Keep a checker running with the writer's settings, and say how that is going."""

from PySide6.QtCore import QObject

from emendo import Checker
from emendo.ui import widgets
from emendo.ui.banner import Banner
from emendo.ui.checking import Checking
from emendo.ui.editor import Editor
from emendo.ui.loader import Loader
from emendo.ui.preferences import Preferences

_LONG = 20  # this many sentences waiting get a progress bar


class Engine(QObject):
    def __init__(self, editor: Editor, preferences: Preferences) -> None:
        super().__init__(editor)
        self._preferences = preferences
        self.checking = Checking(editor, preferences)
        self.setup_banner, self.check_banner = Banner(), Banner()
        self.activity, self.words, self.model = (widgets.label(name="faint") for _ in range(3))
        self._loader = Loader(self)
        self._loading = False
        self._notes: list[str] = []
        self._loader.noted.connect(self._note)
        self._loader.progressed.connect(self._show_setup)
        self._loader.loaded.connect(self._take)
        self._loader.failed.connect(self._fail)
        self.checking.failed.connect(self._fail)
        self.checking.progressed.connect(self._show_check)
        preferences.changed.connect(self._take_preferences)

    def load(self) -> None:
        self._loading, self._notes = True, []
        self.setup_banner.hide()
        self._loader.load(self._preferences.settings)
        self._show_check()

    def _take_preferences(self, names: set[str]) -> None:
        if names & {"light", "device"}:
            self.load()

    def stop(self) -> None:
        self.checking.stop()
        self._loader.stop()

    def _note(self, message: str) -> None:
        self._notes.append(message)
        self.setup_banner.say(" ".join(self._notes), {"Close": self.setup_banner.hide})

    def _show_setup(self, what: str, done: int, total: int) -> None:
        amount = f": {done // 10**6} of {total // 10**6} MB" if total > 10**7 else "…"
        text = f"{' '.join(self._notes)}\n{what}{amount}".strip()
        self.setup_banner.say(text, {"Cancel": self._cancel}, (done, total))

    def _take(self, checker: Checker, final: bool) -> None:
        if final:
            self._loading = False
            if "Cancel" in self.setup_banner.buttons:
                self.setup_banner.hide()
        mode = "Full model" if final and not self._preferences.settings.light else "Light model"
        reason = f": {checker.device_reason}" * bool(checker.device_reason)
        self.model.setText(f"{mode} on the {'GPU' if checker.device == 'cuda' else 'CPU'}{reason}")
        self.checking.use(checker)

    def _halt(self, message: str, again: str) -> None:
        self._loading = False
        self.setup_banner.say(message, {again: self.load, "Close": self.setup_banner.hide})
        self._show_check()

    def _cancel(self) -> None:
        self._loader.cancel()
        self._halt("Set-up was cancelled. You can still write and save.", "Set up")

    def _fail(self, reason: str) -> None:
        self._halt(f"The model has a problem: {reason}. You can still write and save.", "Try again")

    def _show_check(self) -> None:
        checking, banner = self.checking, self.check_banner
        waiting, skipped, total = checking.waiting, checking.skipped, checking.total
        self.words.setText(f"{checking.words:,} word{'s' * (checking.words != 1)}")
        if checking.refusal:
            banner.say(f"This text is not checked: {checking.refusal}.", {})
        elif waiting >= _LONG or (waiting and banner.isVisible() and not skipped):
            done = total - waiting
            banner.say(f"Checked {done:,} of {total:,} sentences", {"Cancel": checking.cancel}, (done, total))
        elif skipped:
            banner.say(f"{skipped:,} of {total:,} sentences were not checked.", {"Check them": checking.resume})
        else:
            banner.hide()
        if checking.running:
            self.activity.setText("Checking…" if not checking.settled else "Partly checked" if skipped else "Checked")
        else:
            self.activity.setText("Loading the model…" if self._loading else "Not checking")
