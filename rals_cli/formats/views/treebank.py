"""`--to conllu` for an input that is not CoNLL-U: the simplified sentences, tagged and parsed."""

from rals_cli.edits import Passage
from rals_cli.formats.units import Document, Outcome
from rals_cli.formats.views.base import Needs, View


class Treebank(View):
    needs = Needs(annotation=True)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.format_name = "conllu"

    def show(self, outcome: Outcome) -> str:
        return "".join(map(self._sentence, outcome.annotated))

    def _sentence(self, sentence: Passage) -> str:
        self.numbered += 1
        lines = [f"# sent_id = {self.numbered}", f"# text = {sentence.text}"]
        for number, word in enumerate(sentence.words or (), 1):
            head = "" if word.head is None else "0" if word.head + 1 == number else str(word.head + 1)
            misc = "SpaceAfter=No" if sentence.text[word.end : word.end + 1].strip() else ""
            form = sentence.text[word.start : word.end]
            columns = (
                str(number),
                form,
                word.lemma,
                word.upos,
                word.xpos,
                word.feats,
                head,
                word.deprel,
                "",
                misc,
            )
            lines.append("\t".join(column or "_" for column in columns))
        return "\n".join(lines) + "\n\n"
