import pytest

from simplifier.messages import UserError
from simplifier.resources import catalogue
from simplifier.resources.thesaurus import Thesaurus

DATA = """ISO8859-1
fácil|2
(adj.)|sencillo|llano (fig.)|arduo (Antï¿½nimo)|duro (Antónimo)
-|dócil|arduo|fácil|chulo
arduo|1
-|fácil|difícil|jodido|chulo (vulg.)
notar|1
-|percatar(se)
"""


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_synonyms_have_no_tags_antonyms_or_vulgar_words(write, encoding):
    catalogue.install("es-thesaurus", write("th.dat", DATA, encoding))
    thesaurus = Thesaurus.load()
    assert thesaurus.senses("Fácil") == [["sencillo", "llano"], ["dócil"]]
    assert thesaurus.antonyms("fácil") == ["arduo", "duro"]
    assert thesaurus.senses("arduo") == [["difícil"]]
    assert thesaurus.senses("notar") == [["percatarse"]]
    assert thesaurus.senses("nada") == thesaurus.antonyms("nada") == []


@pytest.mark.parametrize("content", ["", "ISO8859-1\n2\ncasa|10\n", "UTF-8\ncasa|2\n-|hogar\n"])
def test_an_empty_file_an_index_or_half_a_thesaurus_is_refused(write, content):
    with pytest.raises(UserError, match="MyThes"):
        catalogue.install("es-thesaurus", write("th.dat", content))
