"""How players put their requests. All but `FOR_HOST` match what `enquiries.plain` has left."""

import re
from typing import Literal

Topic = Literal["help", "role", "status", "orders", "votes", "deadline", "unvote"]

_TURN = r"(?:the\ |this\ )?(?:day|night|round|turn|phase)(?:\ \d+)?"
_TOPICS: dict[Topic, str] = {
    "help": r"""
        help(?:\ me)? | (?:i\ )?need\ help | (?:list\ (?:of\ )?)?commands | menu | instructions
      | what\ (?:can|do|should)\ i\ (?:do|send|say|type|write) | what\ can\ you\ do
      | what\ commands\ (?:are\ there|can\ i\ use) | how\ does\ (?:this|it)(?:\ bot)?\ work
      | how\ (?:do\ i|to)\ (?:play|order|use\ (?:you|this|the\ bot)|(?:give|send)\ orders)
      | (?:нужна\ )?помощь | помоги(?:те)? | справк[ау] | хелп | (?:список\ команд|команды)
      | что\ (?:мне\ )?(?:делать|писать) | что\ ты\ умеешь | что\ я\ могу(?:\ с?делать)?
      | как\ (?:играть|ходить|это\ работает|(?:отдать|отдавать)\ приказы?)""",
    "role": r"""
        (?:i\ (?:forgot|lost)\ )?(?:my\ )?(?:role|rolecard|character|class)(?:\ (?:pm|card|is))?
      | who\ ?am\ i | what\ am\ i | (?:what|which)\ role\ (?:am\ i|do\ i\ have|did\ i\ get)
      | (?:я\ )?(?:(?:забыла?|потеряла?)\ )?роль | кто\ я | я\ кто | (?:за\ кого|кем)\ я\ играю""",
    "status": r"""
        (?:game\ )?(?:status|state) | stats | hp | health | am\ i\ (?:still\ )?(?:alive|dead)
      | who(?:s|\ is)\ (?:still\ )?(?:alive|left|playing) | (?:living|alive)(?:\ players)?
      | player\ ?list | players | how\ (?:much|many)\ (?:hp|health)\ do\ i\ have(?:\ left)?
      | (?:статус|состояние)(?:\ игры)? | хп | здоровье | я\ (?:еще\ )?жива?
      | кто\ (?:еще\ )?(?:жив|остался|в\ игре) | (?:список\ )?(?:живы[ех]|игрок(?:и|ов))
      | сколько\ (?:у\ меня\ )?(?:хп|оз|здоровья)""",
    "orders": r"""
        (?:standing\ |night\ )?(?:orders?|actions?)(?:\ are)?
      | what\ (?:did|have)\ i\ (?:order|ordered|send|sent|submit|submitted)
      | (?:did\ you\ (?:get|receive)|have\ you\ got)\ my\ (?:orders?|actions?)
      | did\ my\ (?:orders?|actions?)\ go\ through | (?:do\ i\ have|have\ i)\ (?:any\ )?orders
      | приказы? | заказы? | что\ я\ (?:приказала?|заказала?|отправила?)
      | приказы?\ (?:принят|доше?л)\w? | (?:принят|доше?л)\w?(?:\ ли)?\ (?:мо[йи]\ )?приказы?""",
    "votes": r"""
        votes? | vote\ ?count | vc | tally | count | who\ (?:am\ i|is)\ voting(?:\ for)?(?:\ whom?)?
      | голос(?:а|ование)? | (?:под)?счет(?:\ голосов)? | кто\ за\ кого(?:\ голосует)?
      | за\ кого\ я\ (?:голосую|проголосовала?)""",
    "deadline": rf"""
        (?:(?:when|what\ time)(?:s|\ is)?\ (?:the\ )?|how\ long\ (?:until|till?|to)\ (?:the\ )?)?
        (?:next\ )?(?:dead\ ?line|dl|eod)
      | time\ (?:left|remaining) | when\ are\ (?:the\ |my\ )?(?:orders|actions|votes)\ due
      | how\ (?:long|much\ time)\ (?:is\ |do\ (?:i|we)\ have\ ?)?(?:left)?
      | (?:when|what\ time)\ (?:does|will|is)\ {_TURN}\ (?:end|close|over)
      | when\ (?:does|will|do)\ (?:the\ game|it|we)\ (?:start|begin)
      | (?:(?:когда|во\ сколько)\ )?(?:д[еэ]длайн|(?:крайний\ )?срок)
      | сколько\ (?:еще\ )?(?:времени\ )?(?:осталось(?:\ времени)?(?:\ до\ .{{4,12}})?|до\ дедлайна)
      | (?:когда|во\ сколько)\ (?:конец|(?:за)?кончится|заканчивается)
        \ (?:дня|день|ноч[иь]|хода?|раунда?)
      | когда\ (?:начало|старт|начнем|начнется\ игра)""",
    "unvote": r"""
        un\ ?vote | (?:cancel|withdraw|remove|retract)\ (?:my\ )?vote | анвоут
      | (?:отмен|сн[ия]м|снять|отзыва)\w*\ (?:мой\ |свой\ )?голоса?""",
}
_ASKING = r"""
    (?: (?: (?:can|could|may|would)\ (?:i|we|you) | i\ (?:want|need|would\ like) | id\ like | to
          | (?:re)?send | show | give | tell | remind | repeat | get | have | see | know | check
          | me | of | what(?:s|\ is|\ are|\ was|\ were)? | my | the | an? | current | latest
          | please | можно | хочу | узнать | (?:покажи|пришли|напомни|скажи|повтори|дай)(?:те)?
          | мне | как(?:ой|ая|ие|ов[аы]?) | у\ меня | мо[йяиюе] | сво[йиюе] | текущ\w\w | сейчас
          | пожалуйста )\ ){0,7}
"""
_GREETING = r"""
    hi|hello|hey|hiya|yo|greetings|good\ (?:morning|afternoon|evening)|test|ping
    |привет|здравствуй(?:те)?|добрый\ (?:день|вечер)|доброе\ утро|ау|тест
"""
_POLITE = rf"""
    (?: {_GREETING} | mod|bot|host|gm|dear|there|please|pls|plz|sorry|again|now|so|um|ok|okay
      | (?:many\ )?thanks(?:\ a\ lot)?|thank\ you(?:\ (?:so|very)\ much)?|thx|tnx|ty|cheers
      | бот|ведущий|пожалуйста|плиз|пж|извини(?:те)?|а|ну|еще\ раз|снова|сейчас|ок|окей
      | (?:большое\ )?спасибо(?:\ большое)?|спс|благодарю )
"""
_ASSENT = r"""
    k+|got\ it|gotcha|understood|noted|roger(?:\ that)?|will\ do|alright|all\ right|i\ see|cool|nice
    |great|good|fine|perfect|awesome|sounds\ good|makes\ sense|np|no\ problem|lol|(?:ha){2,}|oh|ah
    |gg|wp|gn|good\ (?:game|luck|night)|bye|for\ (?:hosting|the\ (?:game|answer|help))
    |понял[аи]?|понятно|ясно|принято|хорошо|ладно|отлично|супер|ага|угу|пока|удачи
    |за\ (?:игру|ответ)
"""
REQUESTS = {
    topic: re.compile(
        rf"""(?:{_POLITE}\ ){{0,4}} {_ASKING} (?:{words})
             (?:\ (?:{_POLITE}|for\ {_TURN}|(?:for\ )?tonight|today)){{0,4}}""",
        re.VERBOSE,
    )
    for topic, words in _TOPICS.items()
}
COURTESY = re.compile(rf"(?:(?:{_POLITE}|{_ASSENT})\b\ ?){{0,8}}", re.VERBOSE)
HELLO = re.compile(rf"(?:{_GREETING})(?:\ (?:there|mod|bot|host|бот|ведущий))?", re.VERBOSE)
CANCEL = re.compile(
    rf"""
    (?:{_POLITE}\ ){{0,4}} (?:i\ (?:want\ to\ |would\ like\ to\ )?|id\ like\ to\ |я\ |хочу\ )?
    (?: cancel|cancle|cancell|withdraw|retract|отмен(?:а|ить|яю|и|ите)|отзываю|отозвать )
    (?P<all>\ (?:all(?:\ of)?|everything|все|всех))? (?:\ (?:my|the|мо[йиюе]|моих|сво[йиюе]))?
    (?: \ (?:orders?|actions|приказ(?:ы|а|ов)?) | \ (?P<which>.+?) )??
    (?:\ (?:{_POLITE}|(?:for\ )?tonight)){{0,3}}
    """,
    re.VERBOSE,
)
ANY_ORDER = re.compile(
    r"""
    (?: (?:last|previous|earlier|old|current|standing|night|tonights|whole|that|this
          |последн\w+|предыдущ\w+|прошл\w+|весь|этот)\ ){0,2}
    (?: that|it|this|them|one|above|orders?|actions?|move|plan|post|pm|message
      | это|его|их|приказ\w*|заказ\w*|действи\w+|хода?|план|сообщение )
    """,
    re.VERBOSE,
)
WANTS_EXPLAINED = re.compile(
    rf"""
    (?:{_POLITE}\ ){{0,4}}
    (?: explain | tell\ me\ (?:more|about) | i\ (?:dont|do\ not)\ (?:understand|get)
      | (?:объясни|расскажи|подскажи|поясни)(?:те)? | (?:я\ )?не\ понимаю )\ \w
    """,
    re.VERBOSE,
)
FOR_HOST = re.compile(
    r"""
    [\s/!*]*
    (?: (?:ask|question|(?:question\ )?(?:to|for)|tell)\ (?:the\ )?(?:host|mod|gm)\b
      | (?:вопрос\ |передай(?:те)?\ )?ведущему\b | (?:спроси(?:ть|те)?(?:\ у)?|для)\ ведущего\b
      | (?:ask|question|вопрос|спросить) (?= \ *[:\n] | \W*$ ) | (?<=/)ask\b )
    [\s:,.!—–-]* (?P<text>.*)
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
QUESTION = re.compile(
    rf"""
    (?:{_POLITE}\ ){{0,4}}
    (?: what|whats|why|how|when|who|where|which|is|are|does|did
      | (?:can|could|may|should|am|do|will|would)\ (?:i|we|you)
      | почему|зачем|как|когда|кто|где|сколько|что|можно|\w+\ ли )\ \w+\ \w
    """,
    re.VERBOSE,
)
