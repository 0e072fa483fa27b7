"""The English class nouns that stand next to a name of their own class. The lists are model-labelled.

They are closed because other nouns meet a name by accident ("the year Rome fell", "the history of Rome").
Kin are left out: that someone is a son says nothing.
"""

from costar_core.languages.english_lexicon import word_set

#: "The poet John Keats".
PEOPLE = word_set(
    "abolitionist activist actor actress admiral adviser advisor ambassador analyst anarchist anatomist "
    "animator announcer anthropologist apostle archaeologist archbishop architect artist astronaut "
    "astronomer athlete attorney author banker baseman bassist biochemist biographer biologist bishop "
    "botanist boxer broadcaster businessman caliph captain cartographer cartoonist catcher chairman champion "
    "chancellor character chemist choreographer chronicler cinematographer coach columnist comedian "
    "commander commentator composer conductor consul correspondent critic dancer deity designer detective "
    "dictator diplomat director disciple doctor dramatist driver drummer economist editor emperor empress "
    "engineer entrepreneur envoy essayist executive explorer filmmaker footballer founder geneticist "
    "geographer geologist goalkeeper god goddess governor guitarist hero historian illustrator industrialist "
    "inventor journalist keyboardist king lawyer leader linebacker linguist logician lyricist magnate "
    "manager mathematician mayor merchant midfielder minister missionary monk musician musicologist "
    "naturalist novelist nymph officer outfielder painter paleontologist pharaoh philanthropist philologist "
    "philosopher photographer physician physicist physiologist pianist pitcher player playwright poet "
    "politician preacher presenter president priest prince princess producer professor programmer prophet "
    "psychiatrist psychologist publisher quarterback queen rapper regent reporter researcher retainer ruler "
    "saxophonist scholar scientist screenwriter sculptor senator shogun shortstop singer singer-songwriter "
    "sociologist soldier songwriter soprano statesman striker superhero surgeon teacher theologian theorist "
    "thinker trumpeter tyrant vassal villain violinist vocalist warlord warrior wrestler writer zoologist"
)
#: "The novel Emma". A title may hold small words, so its end is less sure than a name's.
WORKS = word_set(
    "album anime anthology autobiography ballad ballet biography book cartoon comedy diary documentary drama "
    "epic episode essay film game hymn journal magazine manga memoir miniseries movie musical newspaper "
    "novel novella opera oratorio painting play poem programme sequel series show single sitcom song story "
    "textbook thriller track treatise"
)
#: "The river Tay".
THINGS = word_set(
    "airline asteroid band battleship carrier clade club company constellation cruiser destroyer firm "
    "frigate genus label manufacturer moon network phylum planet retailer river ship spacecraft star "
    "submarine subsidiary sword warship website"
)
#: "The city of Lyon", "the rank of Captain".
NAMED_WITH_OF = word_set(
    "borough city colony commune constellation country county district duchy hamlet island kingdom "
    "municipality nation neighborhood neighbourhood parish port position post principality province rank "
    "region republic resort settlement state suburb town township village"
)


def plural(noun: str) -> str:
    """Regular plurals only, which is all that the lists need."""
    if noun.endswith("y") and noun[-2] not in "aeo":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("ss", "sh", "ach", "hero")) else f"{noun}s"
