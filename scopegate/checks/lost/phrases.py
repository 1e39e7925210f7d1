"""How much a remark sounds like "the rest is unchanged".

No list of phrases could be complete. A placeholder is known by how little it says beyond pointing at other code.
"""

import re
from collections.abc import Set
from enum import IntEnum

# Words that say that something stays or is left out, in English and in the languages most often seen in comments.
_KEPT = """
    unchanged unmodified untouched unaltered intact same identical before stay stays remain remains keep keeps kept
    preserved retained omitted omit omitting elided snip snipped truncated abridged brevity shown continues were was
    igual iguales iguais cambios alterações inalterado inalterados omitido inchangé inchangés inchangée inchangées
    identique unverändert gleich invariato invariati ongewijzigd изменений прежним zmian
"""
# Words that point at the part of a file which an edit did not concern.
_REST = """
    rest remaining remainder existing other others previous original everything etc
    resto restante restantes demás existente existentes reste autres existant restliche restlichen restlicher übrige
    übrigen bestehende bestehender остальной остальные остальное reszta
"""
# Words that add nothing to those.
_EMPTY = """
    a all also an and are as at be been below above by did do does else exactly for from go goes has have here in is
    it its just left more no not of on out so still that the their them these they this those to unless up will with
    would your continue follow follows change changes changed needed earlier current
    code codes file class classes function functions method methods implementation implementations logic body content
    contents line lines import imports test tests part parts section sections document script config
    configuration settings definition definitions component components module helper helpers member members stuff
    el la los las del de sin sem o os do da permanece sigue código archivo arquivo métodos funciones le les du des est
    sont fichier méthodes der die das bleibt bleiben datei methoden il codice код без остается методы bez kodu
"""
# Words that give a reason or a next step, as "kept for other callers" does.
_EXPLAINING = frozenset({"for", "because", "since", "so", "by", "now", "when", "if", "until", "then", "but"})
# Words with which a comment goes on from an earlier one, as "...and then the rest" does.
_CONTINUING = _EXPLAINING | {"and", "or", "otherwise", "unless", "which", "while"}
# Chinese, Japanese and Korean do not part their words with spaces alone.
_KEPT_SIGNS = "不变 不變 省略 未修改 同上 保持原样 変更なし そのまま 同じ 동일 생략 그대로"
_REST_SIGNS = "其余 其餘 其他 其它 现有 原有 残り 既存 以下 他の 나머지 기존"
_KEPT_WORDS, _REST_WORDS = frozenset(_KEPT.split()), frozenset(_REST.split())
_USUAL_WORDS = _KEPT_WORDS | _REST_WORDS | frozenset(_EMPTY.split())
_MOST_OTHER_WORDS = 4


class Resemblance(IntEnum):
    """How like a placeholder some words are."""

    NONE = 0
    FAINT = 1
    CLOSE = 2
    PLAIN = 3


class Remark:
    """A comment or a line of prose, with the cues that it holds."""

    def __init__(self, text: str) -> None:
        self.text = text = text.replace("…", "...").replace(". . .", "...").lower().removeprefix("rem ")
        self._words = plain_words(text.replace("no change", "unchanged change").replace("for brevity", "brevity"))
        self._says_kept = self._says(_KEPT_WORDS, _KEPT_SIGNS)
        self._says_rest = self._says(_REST_WORDS, _REST_SIGNS)
        self._leads = "..." in (text.partition(self._words[0])[0] if self._words else text)
        self._trails = "..." in text[len(text.rstrip(" .*/-#>})]_")) :]
        self.has_ellipsis = self._leads or self._trails
        self.cues = sum([self._says_kept, self._says_rest, self.has_ellipsis])

    @property
    def is_stock_phrase(self) -> bool:
        """Whether it is an ellipsis and nothing but a placeholder's words, as "... existing code" is."""
        return self._leads and self.cues > 1 and _USUAL_WORDS.issuperset(self._words)

    @property
    def continues_a_sentence(self) -> bool:
        return self._leads and not _CONTINUING.isdisjoint(self._words[:1])

    @property
    def may_be_a_heading(self) -> bool:
        """Whether it only names a group, as "Other settings" does, and does not say that one is left out."""
        points_elsewhere = "(" in self.text or not {"of", "here", "code"}.isdisjoint(self._words)
        return self._says_rest and self.cues == 1 and not points_elsewhere

    def likeness(self, lost_words: Set[str]) -> Resemblance:
        """Weigh it. To name what was lost, as "fuzzy is unchanged" does, says nothing new either."""
        others = sum(_count_words(word) for word in self._words if word not in _USUAL_WORDS and word not in lost_words)
        if self._leads and self._trails:
            return Resemblance.PLAIN
        if not self.cues or others > (_MOST_OTHER_WORDS if self.cues > 1 else 1):
            return Resemblance.FAINT if self._leads and self.cues > 1 else Resemblance.NONE
        if not _EXPLAINING.isdisjoint(self._words):
            return Resemblance.FAINT
        if self.cues > 1:
            return Resemblance.PLAIN if self._leads or others <= 1 else Resemblance.CLOSE
        if others:
            return Resemblance.FAINT
        return Resemblance.PLAIN if _USUAL_WORDS.issuperset(self._words) else Resemblance.CLOSE

    def _says(self, words: Set[str], signs: str) -> bool:
        has_sign = not self.text.isascii() and any(sign in self.text for sign in signs.split())
        return has_sign or not words.isdisjoint(self._words)


def _count_words(letters: str) -> int:
    """Estimate the words in a run of letters. In Chinese and Japanese two make a word, and six go to the cues."""
    return max(1, (len(letters) - 6) // 2) if letters[0] >= "\u3040" else 1


def plain_words(text: str) -> list[str]:
    """The runs of letters in a text, in lower case and in any script."""
    return re.findall(r"[^\W\d_]+", text.lower())
