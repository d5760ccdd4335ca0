"""The words with which people vote, in English and in Russian."""

import re

_UNVOTE = r"""
    un[- ]?vo+t(?:e+|e?ing|[rw]?) | unovte | unvtoe | unvoet | univote | uvote | анвоу?т
    | (?:remov|retract|withdraw|cancel)(?:e|ing)?\ (?:my\ )?vote
    | (?:снимаю|отменяю|отзываю|убираю|снять|отменить|отмена)\ (?:свой\ )?голоса?
    | воздерживаюсь | воздержусь
"""
_VOTE = r"""
    (?:chang|switch|mov)(?:e|ing)\ (?:my\ )?vote | (?:re-?|hammer)?vot(?:e|ing)
    | vtoe | voet | veot | ovte | v\ o\ t\ e | (?:v+o+t+e*|v[^\Wo]te|vo[^\Wtl]e|votw)(?=\ ?:)
    | (?:меняю|переношу|перекидываю|отдаю|отдам|ставлю|кидаю)\ (?:свой\ )?голос
    | (?:пере|про)?голосую | переголосовываю | голос
    | казнить | казню | вешаю | повесить | линчую | воут
"""
KEYWORD = re.compile(
    rf"""
    (?<![^\W_])(?:(?P<unvote>{_UNVOTE})|{_VOTE})(?:(?![\w'’\]])|(?-i:(?<=ote)(?=[A-Z][a-z])))
    (?:\ {{1,3}}(?:for|to|on|against|за|против|во?|на)(?=[ :]))?
    (?P<colon>\ {{0,3}}(?:[:;：]|[-–—=]{{1,2}}>?(?=\ )))?
    (?:\ {{1,3}}(?-i:for|за|против)(?=\ ))?
    """,
    re.IGNORECASE | re.VERBOSE,
)

# What may stand just before the keyword, when that begins no sentence, for it to be an act.
LEAD_IN = re.compile(
    r"""
    (?: ^ | [^\w\s'’"“«] | \b(?:unvote|анвоу?т|(?:decided|choose|time)\ to|[fh]os:?\ \S+) )
    (?: \s*\b(?: and|so|then|now|but|ok|okay|well|anyways?|also|just|therefore|fine
               | alright|right|yes|yeah|oh|eh|meh|sigh|lol|idk|whatever
               | confirm|hammer|final|official|officially|serious|real|random|hereby
               | omgus|pressure|policy|sheep|rvs
               | i|i['’]?ll|i['’]?m|i\ will|i\ am|gonna|going\ to
               | я|мой|и|а|ну|тогда|итак|пока|поэтому|теперь|ладно )\b
    ){0,4}
    \s*$
    """,
    re.IGNORECASE | re.VERBOSE,
)

# What makes a keyword no act, even with a colon after it: "Not voting: Ann, Bob".
HEDGE = re.compile(
    r"""
    (?: \b(?: not|never|would|might|may|could|should|fake|mock|pseudo|anti|your|his|her|their
            | (?:intent|intend|ready|willing|want|tempted|about)[ -]to | spiritual(?:ly)?
            | previous|earlier|original|old|yesterday | reasons?\ (?:for|to) | ^will
            | не|бы|твой|его|её|ваш|прошлый|вчерашний )
      | n['’]t | ['’]d | (?<!let)(?<!here)(?<!today)['’]s
    ) [ -]{1,3}$
    """,
    re.IGNORECASE | re.VERBOSE,
)

# Plain words that take back the bold ones after them: "I am not going to [b]vote Bob[/b]".
UNMEANT = re.compile(
    r"""
    (?: (?: (?<!why\ )\b(?:not|never) | n['’]t )(?:\ (?:going\ to|gonna|want\ to|ready\ to|to))?
      | \bwhy\ (?:did|do|does|would)(?:n['’]t)?\ \S+ | \b(?:you|he|she|they)\ should | \bwould
      | \bне )
    \ $
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Where other boards' players say "vote", and the heading of many a list of suspects.
OTHER_KEYWORD = re.compile(r"\W*(?:lynch|hammer|eliminate|elim|v) ?: ?(?P<name>.+)", re.IGNORECASE)

# A sentence that opens so, or words that go on so, tell of a vote that may be cast some day.
CONDITION = re.compile(r"(?:^|[.!?]\s)\W*(?:if|when|unless|once|если|когда)\b[^.!?]*$", re.I)
LATER = re.compile(r"\s(?:tomorrow|later|if|unless|with me|завтра|потом|позже|если)\b", re.I)

# What makes the subject of a sentence out of "voting Bob", "vote on Bob" or "unvote".
VERDICT = re.compile(r"(?:^|\s)(?:is|was|looks|looked|seems|seemed|feels|felt)\s")

# What follows the keyword when it is a noun, or a verb with no one for its object.
NO_TARGET = re.compile(
    r"""
    \W{0,2}(?: counts?|tally|totals?|history|analysis|record|patterns?|rules?|logs?
             | please|pls|him|her|them
             | (?:is|was|will|would|has|should|does|if|when|with|был|будет|не)(?=\ )
             | stays|stands|remains|остаётся|остается )
    (?![\w'’])(?!\ (?-i:[A-ZА-Я]))
    """,
    re.IGNORECASE | re.VERBOSE,
)

# "Bob / Hit" is a ballot whatever the words around it, and whatever Bob is called.
NAME_AND_EVENT = re.compile(r" ?(?:[^\s/]+ ){1,3}/(?: [^\s/]+){1,4}$")

EVENT_LABEL = re.compile(r"\s*(?:event|событие|ивент)\s*[:—–-]\s*", re.IGNORECASE)

NO_ELIMINATION = re.compile(
    r"""
    no[- _]?(?:lynch(?:ing)?|elim(?:ination)?|lim|execution|exile|one|body|kill) | nl | sleep
    | pass | skip | пас | скип | ннв | никого | никто | без\ казни | не\ казнить | пропуск
    | ни\ за\ кого | всех | казни
    """,
    re.IGNORECASE | re.VERBOSE,
)
NO_VOTE = re.compile(r"(?:none|no vote|not voting|abstain)\W*", re.IGNORECASE)
# A name after one of these is not the vote's: "anyone but Bob", "whoever Bob picks".
EXCEPT = re.compile(r"\b(?:not|but|except|who|whoever|why|кроме|не|почему)\b", re.IGNORECASE)
SUSPICION = re.compile(r"\W+(?:[fh]os|igmeoy)\b", re.IGNORECASE)
ONESELF = re.compile(r"(?:my)?self|me|себя|меня", re.IGNORECASE)
