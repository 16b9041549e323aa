"""A small ranking dataset in SemEval's three files."""

CONTEXTS = """<?xml version="1.0" ?>
<!DOCTYPE corpus SYSTEM "lexsub.dtd">
<corpus lang="english">
<lexelt item="purchase.v"><instance id="2">
<context>She said &quot;we <head>purchased</head> the caf&eacute; &amp;amp; it is ours .</context>
</instance></lexelt>
<lexelt item="vast.a"><instance id="1">
<context>It was a vast plain and a <head>vast</head> sky for all of us .</context>
</instance></lexelt>
</corpus>
"""
SUBSTITUTIONS = "purchase;buy ;procure;buy;\nvast;big;enormous;\n"
GOLD = (
    "Sentence 1 rankings: {buy} {purchase} {procure}\nSentence 2 rankings: {big} {vast, enormous}\n"
)
FILES = {"contexts.xml": CONTEXTS, "substitutions": SUBSTITUTIONS, "gold": GOLD}
