"""A guess at how an English speaker reads a word that no dictionary has."""

import re

# Each line is a pattern and its sounds. At each place in the word, the first match wins.
# V is any vowel letter, C any consonant, and E a single consonant with a silent e after it.
_RULES = """
^kn N | ^gn N | gn$ N | ^wr R | ^ps S | mb$ M | ^x Z | ^mc M AH K | ^gh G
tion SH AH N | (?<=V)sion ZH AH N | s?sion SH AH N | [ct]ious SH AH S | ture CH ER | ous$ AH S
(?<=C)le(?=s?$) AH L | (?<=..[td])ed$ IH D | (?<=..[pkfshx])ed$ T | (?<=..C)ed$ D
(?<=..[szxcgh])es$ IH Z | (?<=..[ptkf])es$ S | (?<=..C)es$ Z | (?<=..C)e$
eau OW | eigh EY | igh AY | [ao]ugh AO | (?<=V)gh | ee IY | ear(?=C) ER | ear IH R | ea IY
air EH R | are$ EH R | a[iy] EY | a[uw] AO | aa AA | ey$ IY | ey EY | ei AY | e[uw] UW | ie IY
oar? OW | oo(?=k) UH | oo UW | o[iy] OY | ow$ OW | our AO R | o[uw] AW | oe OW | u[ei] UW
(?<=..)[aeiou]r(?=s?$) ER | arr EH R | ar AA R | orr? AO R | err EH R | [eiuy]rr? ER
a(?=E) EY | e(?=E) IY | [iy](?=E) AY | o(?=E) OW | u(?=E) UW
a(?=ll$|lk) AO | o(?=ld) OW | a(?=tion) EY | ah?$ AH | e$ IY | i$ IY | oh?$ OW | u$ UW
^y(?=V) Y | (?<=V)y Y | y$ IY | i(?=V) IY | i(?=C[aio]$) IY | a(?=C[aio]$) AA
o(?=CV) OW | u(?=CV) UW | a AE | e EH | [iy] IH | o AA | u AH
tch CH | sch SH | chr K R | ch CH | sh SH | th TH | ph F | wh W | zh ZH | ck K | dg JH | kh K
que$ K | qu K W | ng(?!e) NG | n(?=k) NG | cc(?=[eiy]) K S | s?c(?=[eiy]) S | g(?=e|y) JH
(?<=V)h(?!V) | h HH | (?<=[bdglmnrvwy])s$ Z | tz T S | x K S | j JH | [cq]+ K
b+ B | d+ D | f+ F | g+ G | k+ K | l+ L | m+ M | n+ N | p+ P | r+ R | s+ S | t+ T | v+ V | w W
z+ Z
"""
_SHORTHAND = {"V": "[aeiouy]", "C": "[^aeiouy]", "E": "[^aeiouywx](?:e[sdr]?|ing)$"}
_VOWEL_STARTS = "AEIOU"
_WEAKENED = {"AE", "EH", "AA"}


def _compiled(rule: str) -> tuple[re.Pattern[str], list[str]]:
    pattern, *sounds = rule.split()
    return re.compile(re.sub("[VCE]", lambda letter: _SHORTHAND[letter[0]], pattern)), sounds


_COMPILED = [_compiled(rule) for rule in re.split(r" \| |\n", _RULES.strip())]


def sound_out(word: str) -> tuple[str, ...]:
    """ARPAbet for a lower-case word, with the stress on its first vowel."""
    sounds: list[str] = []
    place = 0
    while place < len(word):
        for pattern, heard in _COMPILED:
            if match := pattern.match(word, place):
                sounds.extend(heard)
                place = match.end()
                break
        else:
            place += 1  # A letter of another alphabet.
    return _stressed(sounds)


def _stressed(sounds: list[str]) -> tuple[str, ...]:
    marked = []
    stress = "1"
    for sound in sounds:
        if sound[0] in _VOWEL_STARTS:
            vowel = "AH" if stress == "0" and sound in _WEAKENED else sound
            marked.append(vowel + stress)
            stress = "0"
        else:
            marked.append(sound)
    return tuple(marked)
