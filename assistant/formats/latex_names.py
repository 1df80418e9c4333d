"""What LaTeX's commands and environments mean for prose. One that is not listed is a word that cannot be read."""

from emendo.formats.prose import CITATION, NOUN, NUMBER


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Commands whose last argument is prose, with how many come before it.
INLINE = dict.fromkeys(
    _names("emph textbf textit textsl textsf textrm textup textmd textnormal underline uline ul hl mbox alert"), 0
) | {"textcolor": 1, "colorbox": 1, "href": 1, "hyperlink": 1, "hyperref": 0, "multicolumn": 2, "multirow": 2}
HEADINGS = _names("part chapter section subsection subsubsection paragraph subparagraph title subtitle frametitle")
CAPTIONS = {"caption": 0, "subcaption": 0, "captionof": 1}
ASIDES = _names("footnote footnotetext thanks marginpar sidenote endnote abstract")

# Commands that show nothing, with how many arguments they take.
SILENT = (
    dict.fromkeys(
        _names(
            "centering raggedright raggedleft noindent indent protect relax bf it em rm sl sf bfseries itshape "
            "rmfamily sffamily upshape mdseries normalfont tiny scriptsize footnotesize small normalsize large "
            "Large LARGE huge Huge xspace footnotemark hfill vfill nobreak allowbreak linebreak pagebreak pause "
            "hline toprule midrule bottomrule - / @ !"
        ),
        0,
    )
    | dict.fromkeys(_names("label index vspace hspace color nocite todo cline cmidrule phantom"), 1)
    | {"setlength": 2, "setcounter": 2}
)
# Commands that end a passage, with how many arguments they take.
BREAKS = dict.fromkeys(
    _names("par maketitle tableofcontents newpage clearpage cleardoublepage appendix medskip bigskip smallskip"), 0
) | dict.fromkeys(_names("input include subfile includegraphics bibliography bibliographystyle"), 1)
INCLUDES = _names("input include subfile")
DEFINITIONS = _names(
    "def gdef edef newcommand renewcommand providecommand DeclareMathOperator DeclareRobustCommand "
    "NewDocumentCommand newenvironment renewenvironment"
)
VERBATIM = _names("verb Verb lstinline mintinline url nolinkurl path")
CODE_SWITCHES = _names("tt ttfamily")

SYMBOLS = (
    {mark: mark for mark in "%&$#_{}"}
    | dict.fromkeys([*" ,;:\t\r\n", "quad", "qquad", "space"], " ")
    | dict.fromkeys(("dots", "ldots", "textellipsis"), "...")
    | {"textendash": "–", "textemdash": "—", "ss": "ß", "o": "ø", "O": "Ø", "ae": "æ", "aa": "å", "l": "ł", "S": "§"}
)
LIGATURES = {"``": "“", "''": "”", "`": "‘", "---": "—", "--": "–", "~": " "}
ACCENTS = dict(
    zip("'`^\"~=.cvuHrk", "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030c\u0306\u030b\u030a\u0328", strict=True)
)

MATHS = _names("equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray")
# Macros that many writers define to open and close a formula.
MATH_SHORTHANDS = {f"b{x}": f"\\e{x}" for x in _names("e eq ea eqn eqa a al")}
LISTS = _names("itemize enumerate description compactitem compactenum")
TABLES = _names("tabular tabularx tabulary longtable tblr")
# Environments whose body is prose. In any other, such as code, a drawing or a quotation, only captions are.
PROSE = (
    LISTS
    | TABLES
    | _names(
        "document abstract center flushleft flushright minipage multicols frame block alertblock exampleblock "
        "columns column theorem thm lemma lem corollary cor proposition prop definition defn example remark rem "
        "proof note claim conjecture exercise problem solution assumption hypothesis acknowledgments "
        "acknowledgements acks appendices subequations sloppypar spacing singlespace onehalfspace doublespace "
        "small footnotesize landscape letter tablenotes tcolorbox mdframed framed refsection"
    )
)
FLOATS = _names("figure table subfigure subtable wrapfigure sidewaysfigure sidewaystable threeparttable adjustbox")


def stand_in(command: str) -> str:
    name = command.lower()
    if "cite" in name and name not in ("citet", "textcite", "citeauthor", "citea", "newcite"):
        return CITATION
    return NUMBER if name in ("ref", "pageref", "eqref", "num", "si", "qty") else NOUN
