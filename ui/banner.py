"""A strip over the text for progress and messages. It never blocks the writer."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton

from emendo.ui import widgets


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.label = widgets.label(wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(180)
        self.buttons: dict[str, QPushButton] = {}
        self._row = QHBoxLayout()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 6, 10, 6)
        layout.setSpacing(12)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.bar)
        layout.addLayout(self._row)
        self.hide()

    def say(
        self, text: str, actions: Mapping[str, Callable[[], object]], progress: tuple[int, int] | None = None
    ) -> None:
        """`progress` is (done, total); a total of 0 shows only that something is going on."""
        self.label.setText(text)
        self.bar.setVisible(progress is not None)
        if progress:
            self.bar.setRange(0, progress[1])
            self.bar.setValue(progress[0])
        if actions.keys() != self.buttons.keys():  # a button must outlive the updates between press and release
            widgets.empty(self._row)
            self.buttons = {name: widgets.button(name, action) for name, action in actions.items()}
            for button in self.buttons.values():
                self._row.addWidget(button)
        self.show()
