"""The answers to a lesson, as a PDF."""

from collections.abc import Sequence

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, KeepTogether, Paragraph

from numdino.exercises.item import Printed
from numdino.exercises.questions import Asked
from numdino.language import _, in_language
from numdino.paper.document import BODY, HEADING, ITEM, blocks, document_pdf, markup, paragraph, picture
from numdino.words.markdown import tokens


def answers_pdf(title: str, questions: Sequence[Asked], paper: str) -> bytes:
    return document_pdf(_("Answers: {title}", title=title), worked_answers(questions), paper)


def worked_answers(questions: Sequence[Asked]) -> list[Flowable]:
    story: list[Flowable] = []
    for number, asked in enumerate(questions, 1):
        with in_language(asked.lang):
            lines = _lines(asked.item.printed())
        story.append(
            KeepTogether(
                [paragraph("", asked.heading or _("Question {number}", number=number), HEADING), *lines]
            )
        )
    return story


def _lines(entry: Printed) -> list[Flowable]:
    def line(lead: str, text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> Paragraph:
        marked = f"<b>{lead}</b> " * bool(lead) + markup(tokens(text))
        # The lines part to make room for a tall formula.
        return Paragraph(marked, ParagraphStyle("key", style, autoLeading="max"), bulletText=bullet)

    answer = markup(tokens(entry.answer))
    return [
        *blocks(entry.prompt, ParagraphStyle("key", BODY, autoLeading="max")),
        *(picture(shown) for shown in (entry.picture, entry.filled) if shown),
        *(line("", choice, ITEM, "○") for choice in entry.choices),
        line(f"{entry.lead} {answer}", ""),
        *([line("", entry.solution)] if entry.solution else []),
        *(
            line(_("Not {typed}.", typed=markup(tokens(wrong))), why, ITEM, "•")
            for wrong, why in entry.mistakes
        ),
    ]
