# What cells hold. All is compared in lower case.
missing: ["", "n/a", "n.a.", "na", "nan", "nat", "null", "nil", "none", "(null)", "<null>", "<na>", "\\n", "#n/a", "#value!", "#ref!", "#div/0!", "undefined", "unknown", "(blank)", "[]", "{}", "-", "--", "---", "–", "—", ".", "?"]
unrated: ["not rated", "no rating", "unrated", "not applicable", "no answer", "not answered", "did not use", "don't know", "star_rating_unspecified"]
anonymous: [anonymous, anonym, anonyme, guest, a tripadvisor member, a google user, a traveler, verified traveler]
site_wording:
  # What sites print where a guest wrote nothing: patterns for a whole cell.
  placeholders:
    - no (negative|positive|comments?|review|title|text)( (text|provided|available|given))?
    - there are no comments available for this review
    - this review is hidden because it doesn.t meet our guidelines
    - this (review|comment) (has been|was) (removed|deleted|hidden)\b[^.]{0,80}
    - (this|the) (guest|user|reviewer|customer|travell?er) [^.]{0,50}(didn.t|did not|chose not to) (leave|write|provide) (a comment|a review|any)[^.]{0,60}
    - (this|the) (guest|user|reviewer|customer|travell?er) (only left|left only) a (rating|score)
    - \(?(rating|score) only\)?
    - to share your opinion of this business.{0,100}
    - x{5,}
    - (the host cancell?ed this reservation|the reservation was cancell?ed) (\d+ days?|the day) before arrival
    - (cette expérience vécue ne comporte|il n.y a) (aucun|pas de) commentaire[^.]{0,60}
    - (ce|cet|cette) (client|cliente|utilisateur) n.a pas (laissé|rédigé) (de commentaire|d.avis)[^.]{0,60}
    - (für|zu) diese[r]? bewertung (sind|gibt es|wurden) keine kommentare[^.]{0,30}
    - (dieser|der) (gast|nutzer) hat keine[n]? (kommentar|rezension)[^.]{0,80}
    - (esta (entrada|reseña) no tiene comentarios|(este|el) (cliente|usuario) no (ha dejado|dejó|escribió) [^.]{0,80})
    - (non (ci )?sono (disponibili )?commenti (disponibili )?per questa recensione|l.(ospite|utente) non ha (lasciato|scritto) [^.]{0,80})
    - (er zijn geen (opmerkingen|reacties) beschikbaar voor deze beoordeling|deze gast heeft geen [^.]{0,20} achtergelaten)
    - (não (há|existem) comentários disponíveis para est[ae] \w+|(este|o) (hóspede|usuário|utilizador) não (deixou|escreveu) [^.]{0,80})
  # What sites add to a cell, with or without a guest's words.
  notices:
    - this is an automated (posting|post|message)
    - (il s.agit d.un|ceci est un) (message|commentaire) automatique
    - dies ist (ein automatischer beitrag|eine automatische nachricht)
    - (esta es una publicación automática|questo è un (post|messaggio) automatico)
    - (this )?review (was )?collected in partnership with [^.\n]{1,80}
    - this review is the subjective opinion of a tripadvisor member and not of tripadvisor(,? llc)?
  translated: translated by google|traduit par google|(übersetzt von google|von google übersetzt)|traducido por google|traducción de google|traduzione di google|tradotto da google|vertaald door google|traduzido pelo google|tradução do google|google ?による翻訳|由 ?google ?(提供)?翻[译譯]|переведено google
  original: original|originale|origineel|avis d.origine|texte original|原文|оригинал
  # Booking.com's words for a score.
  score_titles:
    en: [exceptional, wonderful, superb, fabulous, very good, good, pleasant, fair, passable, okay, disappointing, poor, very poor, bad]
    fr: [exceptionnel, fabuleux, superbe, très bien, bien, agréable, passable, décevant, assez médiocre, médiocre, très médiocre, mauvais]
    de: [außergewöhnlich, aussergewöhnlich, hervorragend, fabelhaft, sehr gut, gut, ansprechend, passabel, enttäuschend, schlecht, sehr schlecht, mangelhaft]
    es: [excepcional, fantástico, fabuloso, muy bien, muy bueno, bien, bueno, agradable, aceptable, pasable, decepcionante, mal, muy mal, malo, muy malo, pésimo]
    it: [eccezionale, eccellente, favoloso, ottimo, buono, carino, piacevole, sufficiente, discreto, deludente, scarso, molto scarso, pessimo]
    nl: [voortreffelijk, uitzonderlijk, fantastisch, geweldig, heerlijk, erg goed, zeer goed, goed, prettig, redelijk, matig, teleurstellend, slecht, erg slecht, zeer slecht]
    pt: [excecional, excepcional, soberbo, fantástico, fabuloso, muito bom, bom, agradável, satisfatório, razoável, dececionante, decepcionante, fraco, muito fraco, mau, ruim, muito ruim, péssimo]
    pl: [wyjątkowy, znakomity, fantastyczny, bardzo dobry, dobry, przyjemny, przeciętny, rozczarowujący, słaby, bardzo słaby]
    ru: [великолепно, превосходно, потрясающе, очень хорошо, хорошо, достаточно хорошо, посредственно, плохо, очень плохо]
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
