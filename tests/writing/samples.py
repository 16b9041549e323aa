"""A formatted Word file, made afresh for each test."""

import io

import docx
from docx.shared import Pt, RGBColor


def letter():
    document = docx.Document()
    document.add_heading("Aviso a los vecinos", 1)
    paragraph = document.add_paragraph("Debe salir de la ")
    for part in ("mor", "ada"):  # Word splits words into runs as it pleases.
        paragraph.add_run(part).bold = True
    run = paragraph.add_run(" antigua")
    run.italic, run.font.size, run.font.color.rgb = True, Pt(14), RGBColor(0xAA, 0, 0)
    paragraph.add_run(" 🏠\ty llamar.\nGracias.")
    document.add_paragraph("El curso es arduo.", style="List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "Traiga el estipendio."
    document.sections[0].footer.paragraphs[0].text = "Pie de página"
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def runs(data, paragraph=1):
    found = docx.Document(io.BytesIO(data)).paragraphs[paragraph].runs
    return [(run.text, bool(run.bold), bool(run.italic)) for run in found if run.text]
