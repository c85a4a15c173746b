# What cells hold. All is compared in lower case.
missing: ["", "n/a", "n.a.", "na", "nan", "nat", "null", "nil", "none", "(null)", "<null>", "<na>", "\\n", "#n/a", "#value!", "#ref!", "#div/0!", "undefined", "unknown", "(blank)", "[]", "{}", "-", "--", "---", "–", "—", ".", "?"]
unrated: ["not rated", "no rating", "unrated", "not applicable", "no answer", "not answered", "did not use", "don't know", "star_rating_unspecified"]
anonymous: [anonymous, anonym, anonyme, guest, a tripadvisor member, a google user, a traveler, verified traveler]
# What sites print where a guest wrote nothing.
placeholders: >-
  no (negative|positive|comments?|review|title|text)( (provided|available|given))?
  |there are no comments available for this review
  |this review is hidden because it doesn.t meet our guidelines
  |(this|the) (guest|user) (didn.t|did not) (leave|write) a (comment|review).{0,40}
  |to share your opinion of this business.{0,100}
  |x{5,}
# Booking.com puts the score in words where the guest gave no title.
score_titles: [exceptional, wonderful, superb, fabulous, very good, good, pleasant, fair, passable, okay, disappointing, poor, very poor, bad]
reply_openings: dear \w+|thanks? (you )?(so much |very much )?for (your (\w+ )?(review|feedback|comments?)|taking the time|sharing|choosing|staying)
# Answers in words, from 1 to 5. The first ladder that holds most of a column's answers is the column's.
ladders:
  - [one, two, three, four, five]
  - [very dissatisfied, dissatisfied, neutral|neither satisfied nor dissatisfied, satisfied, very satisfied]
  - [very unsatisfied, unsatisfied, neutral, satisfied, very satisfied]
  - [very dissatisfied|extremely dissatisfied, somewhat dissatisfied, neutral|neither satisfied nor dissatisfied, somewhat satisfied, very satisfied|extremely satisfied]
  - [strongly disagree, disagree|somewhat disagree, neutral|neither agree nor disagree, agree|somewhat agree, strongly agree]
  - [very poor|very bad, poor|bad, average|fair|ok, good, excellent]
  - [terrible, poor, average, very good, excellent]
  - [poor, fair, good, very good, excellent]
  - [very poor|very bad, poor|bad, average|fair|ok, good, very good]
# The first that matches: a couple on a business trip is on business.
trip_types:
  business: business|work|corporate|geschäft|affaires|negocios
  family: famil|children|kids
  couple: couple|partner|spouse|romantic|paar|pareja|coppia
  friends: friend|group|freunde|amis|amigos
  solo: solo|alone|single travel|allein
countries: {uk: GB, england: GB, scotland: GB, wales: GB, northern ireland: GB, great britain: GB, russia: RU, turkey: TR, uae: AE, holland: NL, the netherlands: NL, u.s.: US, u.s.a.: US, korea: KR}
# January to December in English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
months:
  - jan january januar janner janv janvier ene enero gen gennaio januari janeiro
  - feb february februar fev fevr fevrier febrero febbraio februari fevereiro
  - mar march marz mrz mars marzo maart mrt marco
  - apr april avr avril abr abril aprile
  - may mai mayo mag maggio mei maio
  - jun june juni juin junio giu giugno junho
  - jul july juli juil juillet julio lug luglio julho
  - aug august aout agosto augustus
  - sep sept september septembre septiembre settembre setembro
  - oct october okt oktober octobre octubre ott ottobre outubro
  - nov november novembre noviembre novembro
  - dec december dez dezember decembre dic diciembre dicembre dezembro
# What tells a domain: words in the columns' names and categories, and words in the reviews.
domains:
  hotel:
    columns: hotel|motel|resort|accommodation|sleep|night|room
    text: hotel|motel|resort|hostel|rooms?|stay|stayed|beds?|housekeeping
  restaurant:
    columns: restaurant|cuisine|diner|dined|meal|ambience|ambiance
    text: restaurant|waiter|waitress|menu|dish|dishes|meal|delicious|tasty|ordered|diner
  general:
    columns: airline|airport|lounge|flight|aircraft|app|product
# Of languages in Latin letters, the detector's doubtful guess is believed only for the common ones, and its sure answer
# for the rarer ones too. Any other, such as Scots or Manx, is nearly always odd English.
languages:
  common: [en, de, es, fr, it, nl, pt]
  rarer: [bs, ca, cs, da, et, fi, hr, hu, id, is, lt, lv, ms, "no", pl, ro, sk, sl, sq, sr, sv, tl, tr, vi]
