"""The settings dialog. Each change takes effect, and is stored, at once."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from emendo.resources import tag_notes
from emendo.ui import widgets
from emendo.ui.marks import Marks
from emendo.ui.preferences import Preferences

_KEY = Qt.ItemDataRole.UserRole
_CHOICES = {
    "dialect": (
        "&Spelling",
        {"auto": "Any, but point out a mix"}
        | {x: x.title() for x in ("american", "british", "canadian", "australian")},
    ),
    "sensitivity": (
        "S&ensitivity",
        {
            "careful": "Careful: only what is nearly certain",
            "balanced": "Balanced",
            "thorough": "Thorough: more guesses",
        },
    ),
    "device": ("&Device", {"auto": "Automatic", "cpu": "CPU", "cuda": "GPU (CUDA)"}),
}


class _Entries(QListWidget):
    def __init__(self, name: str, remove: Callable[[list[str]], None]) -> None:
        super().__init__()
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setObjectName("entries")
        self.setAccessibleName(name)
        self._remove = remove

    def fill(self, entries: Mapping[str, str]) -> None:
        self.clear()
        for key, text in entries.items():
            QListWidgetItem(text, self).setData(_KEY, key)

    def remove_selected(self) -> None:
        self._remove([item.data(_KEY) for item in self.selectedItems()])


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, preferences: Preferences, marks: Marks) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self._preferences, self._marks = preferences, marks
        self.choices: dict[str, QComboBox] = {}
        self.flags: dict[str, QCheckBox] = {}
        self.tags: dict[str, QCheckBox] = {}
        self.new_word = QLineEdit(placeholderText="A word to add")
        self.words = _Entries("Your words", lambda words: preferences.store_words(remove=words))
        self.rejections = _Entries("Rejected suggestions", lambda keys: preferences.store_rejections(remove=keys))
        self._project = widgets.label(name="faint", wrap=True)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.addTab(self._general(), "&General")
        self.tabs.addTab(self._types(), "Error &types")
        self.tabs.addTab(self._dictionary(), "Dictionar&y")
        self.tabs.addTab(self._rejected(), "&Rejected")
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(widgets.button("Close", self.accept), alignment=Qt.AlignmentFlag.AlignRight)
        preferences.changed.connect(lambda _: self._fill() if self.isVisible() else None)  # `open` fills it anew

    def _flag(self, name: str, text: str) -> QCheckBox:
        self.flags[name] = box = QCheckBox(text)
        box.clicked.connect(lambda on: self._preferences.change(**{name: on}))
        return box

    def _choose(self, name: str, index: int) -> None:
        self._preferences.change(**{name: self.choices[name].itemData(index)})

    def _general(self) -> QWidget:
        page = QWidget()
        form = QFormLayout(page, verticalSpacing=12)
        for name, (title, options) in _CHOICES.items():
            self.choices[name] = box = QComboBox()
            box.setAccessibleName(title.replace("&", ""))
            for value, text in options.items():
                box.addItem(text, value)
            box.activated.connect(partial(self._choose, name))
            form.addRow(title, box)
        form.addRow("", self._flag("light", "&Light mode: a smaller, faster model that finds less"))
        form.addRow("", widgets.label("These settings apply on the command line too.", "faint"))
        return page

    def _types(self) -> QWidget:
        page = QWidget()
        grid, notes = QGridLayout(page), tag_notes()
        rows = (len(notes) + 1) // 2
        for i, (tag, note) in enumerate(notes.items()):
            self.tags[tag] = box = QCheckBox(f"{note['title']} ({tag})")
            box.clicked.connect(lambda on, tag=tag: self._preferences.switch(tag, on))
            grid.addWidget(box, i % rows, i // rows)
        return page

    def _add_word(self) -> None:
        self._preferences.store_words(add=self.new_word.text().split())
        self.new_word.clear()

    def _dictionary(self) -> QWidget:
        page, row = QWidget(), QHBoxLayout()
        self.new_word.setAccessibleName("A word to add")
        self.new_word.returnPressed.connect(self._add_word)
        row.addWidget(self.new_word)
        row.addWidget(widgets.button("Add", self._add_word))
        row.addWidget(widgets.button("Remove selected", self.words.remove_selected))
        layout = QVBoxLayout(page)
        layout.addLayout(row)
        layout.addWidget(self.words)
        layout.addWidget(self._flag("project_words", "Read the word list of the file's &project too"))
        layout.addWidget(self._project)
        return page

    def _rejected(self) -> QWidget:
        page = QWidget()
        layout = QVBoxLayout(page)
        note = "Only a hash of each is stored, so its words can be shown only while they are in the open text."
        layout.addWidget(widgets.label(note, "faint", wrap=True))
        layout.addWidget(self.rejections)
        again = widgets.button("Suggest selected again", self.rejections.remove_selected)
        layout.addWidget(again, alignment=Qt.AlignmentFlag.AlignRight)
        return page

    def _fill(self) -> None:
        settings, memory = self._preferences.settings, self._preferences.memory
        for name, choice in self.choices.items():
            choice.setCurrentIndex(choice.findData(getattr(settings, name)))
        for name, box in self.flags.items():
            box.setChecked(getattr(settings, name))
        for tag, box in self.tags.items():
            box.setChecked(tag not in settings.disabled)
        self.words.fill({word: word for word in sorted(memory.words, key=str.casefold)})
        listed = sorted(memory.project_words, key=str.casefold)
        self._project.setText(
            f"{memory.project_list} has {len(listed):,}: {', '.join(listed[:30])}{'…' * (len(listed) > 30)}"
            if memory.project_list
            else "That is emendo-words.txt, in the file's folder or one above it. This file has none."
        )
        here = {
            mark.suggestion.fingerprint: mark.suggestion.message.partition(". ")[0] for mark in self._marks.rejected
        }
        newest_first = reversed(list(memory.rejections.items()))
        self.rejections.fill(
            {key: f"{day}    {tag}    {here.get(key, '')}".strip() for key, (tag, day) in newest_first}
        )

    def open(self) -> None:
        self._preferences.refresh()
        self._fill()
        super().open()
