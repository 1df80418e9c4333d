import pytest

from emendo import Document, EmendoError
from emendo.formats.latex import find_includes


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"An \emph{odd \textbf{un}usual} {\it one}.", ["An odd unusual one."]),
        (r"Let $x_{\text{$a$}}$ and \(y\) be \tool{} or \teh[a]{teh}.", ["Let Zed and Zed be Zed or Zed."]),
        (r"See Fig.~\ref{teh} and \citep[p.~3]{a}, \citet{b}\label{c}.", ["See Fig. 2 and [2], Zed."]),
        ("So\n\\begin{align*}\na &= b, \\label{x}\n\\end{align*}\nwhere it holds.", ["So Zed, where it holds."]),
        ("So \\[ a = b. \\] Then more.", ["So Zed.", "Then more."]),
        (r"``Caf\'e''---5\% of na\"{\i}ve ones\dots", ["“Café”—5% of naïve ones..."]),
        ("One % teh\n  two%\nthree.\n% teh\n\nFour.", ["One twothree.", "Four."]),
        (r"It is\footnote{A note. Two.} one.", ["It is one.", "A note.", "Two."]),
        ("\\section*[s]{Title}\\label{a}\nText.", ["Title", "Text."]),
        ("\\begin{itemize}[a=b]\n\\item one\n\\item[x] two\n\\end{itemize}", ["one", "two"]),
        ("\\begin{tabular}{l|r}\\hline a b & c \\\\[2pt] d & e\\end{tabular}", ["a b", "c", "d", "e"]),
        ("\\begin{figure}[h]\\includegraphics[a]{teh}\\caption[s]{A cat.}\\end{figure}", ["A cat."]),
        ("\\begin{algorithm}\n\\caption{Sort}\nteh x\n\\end{algorithm}After.", ["Sort", "After."]),
        ("\\begin{verbatim}\n\\caption{teh} $ { %\n\\end{verbatim}After.", ["After."]),
        ("\\begin{quote}Their words.\\end{quote}\\begin{tikzpicture}teh\\end{tikzpicture}", []),
        (
            r"Use \verb|{ teh %| or \url{a.org/b%20c}, {\tt teh} and \href{a%20b}{this}.",
            ["Use Zed or Zed, Zed and this."],
        ),
        ("\\newcommand{\\be}[1]{\\begin{equation}}\n\\def\\x#1{teh\n\nteh}Text.", ["Text."]),
        ("\\usepackage{teh}\n\\title{Mine}\nteh\n\\begin{document}Text.\\end{document}teh", ["Mine", "Text."]),
        ("\\iffalse teh \\ifx a\\fi teh \\fi Text.", ["Text."]),
        ("A.\n% emendo: off\nB. \\section{C}\n% emendo: on\nD.", ["A.", "D."]),
        ("Half $typed here\n\nNext \\cite{one\n\nLast.", ["Half Zed", "Next [2]", "Last."]),
        (r"So \beq a \eeqref a b. \eeq Then more.", ["So Zed.", "Then more."]),
        ("Run\n\\begin{verbatim}x\\end{verbatim}\nto start.", ["Run", "Zed to start."]),
        ("\\newtheorem{obs}{Obs}\\begin{document}\\begin{obs}It holds.\\end{obs}", ["It holds."]),
        (r"He said \foreignlanguage{german}{es ist gut} twice.", ["He said Zed twice."]),
    ],
)
def test_only_prose_is_read(text, expected, newline):
    sentences = Document(text.replace("\n", newline), syntax="latex").sentences()
    assert [" ".join(sentence.text.split()) for sentence in sentences] == expected


def test_includes():
    text = "\\input{macros}\\begin{document}\\input{a/b} % \\input{no}\n\\include{c.tex}\\input d \\verb|\\input{no}|"
    assert find_includes(text) == ["a/b", "c.tex", "d"]


@pytest.mark.parametrize("opening", ["{", "\\emph{", "\\x{", "\\begin{itemize}"])
def test_deep_nesting_is_refused(opening):
    with pytest.raises(EmendoError, match="nested deeper"):
        Document(opening * 5000, syntax="latex").sentences()
